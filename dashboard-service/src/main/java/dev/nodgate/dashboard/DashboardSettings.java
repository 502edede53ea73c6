package dev.nodgate.dashboard;

import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.net.URI;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** The dashboard's settings. */
@ConfigMapping(prefix = "nodgate.dashboard")
public interface DashboardSettings {
    String ADMINS = "dashboard-admins";

    interface Oidc {
        /** The identity provider. Setting it turns the local operator off. */
        String issuer();

        /** The dashboard's client there. */
        String clientId();

        /** For a confidential client. */
        Optional<String> clientSecret();

        /** An audience of bearer tokens to accept besides the client's id. */
        Optional<String> audience();

        /** The public client that {@code nodgate login} uses; the same client unless set. */
        Optional<String> cliClientId();

        /** Asked for besides {@code openid}; {@code profile} unless set. */
        Optional<List<String>> scopes();

        /** The claim that lists groups; {@code groups} unless set. Nest with {@code /}. */
        Optional<String> groupsClaim();

        // A default in an annotation would switch the whole group on.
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

    /** Whether loopback reaches the dashboard through a container's published port. Sign-in links then work from any peer, so publish it on loopback only. */
    @WithDefault("false")
    boolean publishedOnLoopback();

    /** Can freeze agents while the identity provider is down. */
    Optional<String> emergencyToken();

    /** When the emergency token stops working, such as {@code 2030-01-31T00:00:00Z}. At most 90 days ahead. */
    Optional<Instant> emergencyUntil();

    Optional<Oidc> oidc();

    /** Groups whose members may do everything. */
    @WithDefault(ADMINS)
    List<String> adminGroups();

    /** Groups whose members may read, decide requests and plans, revoke manifests, issue and revoke grants, freeze agents and run the demo. */
    Optional<List<String>> approverGroups();

    /** Groups whose members may only read. */
    Optional<List<String>> readerGroups();

    /** Turns the lemonade demo on, and is the agent token with which it calls the gate. */
    Optional<String> demoToken();

    /** The gate. */
    URI gateUrl();

    /** The approval service. */
    URI approvalUrl();

    /** The approval service's caller key. */
    String approvalKey();

    /** The audit service. */
    URI auditUrl();

    /** The audit service's caller key. */
    String auditKey();

    /** The notify service. */
    URI notifyUrl();

    /** The notify service's caller key. */
    String notifyKey();
}
