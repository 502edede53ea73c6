package dev.nodgate.approval;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.time.Duration;

/** The approval service's settings. */
@ConfigMapping(prefix = "nodgate.approval")
public interface ApprovalSettings {
    /** Lets a gate read the policies, and do nothing else. */
    String authorityToken();

    /** The silence after which a session is stale. */
    @WithDefault("5m")
    Duration sessionStaleAfter();
}
