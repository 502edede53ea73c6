package dev.nodgate.dashboard;

import io.smallrye.config.ConfigMapping;
import java.net.URI;

/** The dashboard's settings. Each key is shared with one service, which knows it as its caller key. */
@ConfigMapping(prefix = "nodgate.dashboard")
public interface DashboardSettings {
    /** Where browsers reach the dashboard. */
    URI url();

    /** The local operator's token for the API. */
    String operatorToken();

    /** The name under which the local operator's decisions are recorded. */
    String operatorName();

    URI approvalUrl();

    String approvalKey();

    URI auditUrl();

    String auditKey();

    URI notifyUrl();

    String notifyKey();
}
