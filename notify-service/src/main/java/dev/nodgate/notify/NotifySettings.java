package dev.nodgate.notify;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.net.URI;
import java.time.Duration;
import java.util.Optional;

/** The notify service's settings. Those of its destinations are in {@link DestinationSetting}. */
@ConfigMapping(prefix = "nodgate.notify")
public interface NotifySettings {
    /** Where the links in messages lead. */
    URI dashboardUrl();

    /** The audit service, from which checkpoints are passed on to the webhook. */
    Optional<URI> auditUrl();

    /** The audit service's checkpoint token. */
    Optional<String> checkpointToken();

    /** How often a new checkpoint is passed on. */
    @WithDefault("10s")
    Duration checkpointEvery();
}
