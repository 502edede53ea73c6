package dev.nodgate.dashboard;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.net.URI;
import java.util.List;
import java.util.Optional;

/** The dashboard's settings. Each key is shared with one service, which knows it as its caller key. */
@ConfigMapping(prefix = "nodgate.dashboard")
public interface DashboardSettings {
    String ADMINS = "dashboard-admins";

    interface Oidc {
        String issuer();

        String clientId();

        Optional<String> clientSecret();

        /** What a bearer token must be meant for; the client's id unless set. */
        Optional<String> audience();

        /** The public client that {@code nodgate login} uses; the same client unless set. */
        Optional<String> cliClientId();

        /** A default here would switch the whole group on, so these two have theirs below. */
        Optional<List<String>> scopes();

        Optional<String> groupsClaim();

        default List<String> scopesOrDefault() {
            return scopes().orElse(List.of("profile"));
        }

        default String groupsClaimOrDefault() {
            return groupsClaim().orElse("groups");
        }
    }

    /** Encrypts the cookies of a sign-in through the identity provider. At least 32 characters. */
    String sessionKey();

    /** Where browsers reach the dashboard. */
    URI url();

    /** The local operator's token for the API. It opens nothing once there is an identity provider. */
    Optional<String> operatorToken();

    /** The name under which the local operator's decisions are recorded. */
    @WithDefault("local")
    String operatorName();

    /** The identity provider. */
    Optional<Oidc> oidc();

    /** Groups whose members may do everything. */
    @WithDefault(ADMINS)
    List<String> adminGroups();

    /** Groups whose members may read and decide. */
    Optional<List<String>> approverGroups();

    /** Groups whose members may only read. */
    Optional<List<String>> readerGroups();

    /** Turns the lemonade demo on, and is the agent token with which it calls the gate. */
    Optional<String> demoToken();

    URI gateUrl();

    URI approvalUrl();

    String approvalKey();

    URI auditUrl();

    String auditKey();

    URI notifyUrl();

    String notifyKey();
}
