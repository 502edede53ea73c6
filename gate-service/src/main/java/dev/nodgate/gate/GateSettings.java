package dev.nodgate.gate;

import dev.nodgate.policy.call.StrictJson;
import io.smallrye.config.ConfigMapping;
import io.smallrye.config.WithDefault;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** The gate's settings. */
@ConfigMapping(prefix = "nodgate.gate")
public interface GateSettings {
    enum Trust {
        LOOPBACK,
        PRIVATE_NETWORK
    }

    /** The token that agents share. */
    Optional<String> token();

    /** Who may call a gate that has no token: {@code loopback} or {@code private-network}. */
    Optional<Trust> trust();

    /** Keys the hash of calls with masked values. The same on every replica. */
    String hashKey();

    /** Directories on agents' machines that no call may touch, besides Nodgate's usual ones. {@code up} adds its data directory. */
    Optional<List<String>> protectedDirectories();

    /** The approval service. */
    URI approvalUrl();

    /** Lets the gate read policies from the approval service, and do nothing else there. */
    String authorityToken();

    /** A request's size. However high it is set, a call must fit in 7 MiB once masked. */
    @WithDefault("1048576")
    int maxBodyBytes();

    /** A body's depth. */
    @WithDefault("" + StrictJson.DEFAULT_MAX_NESTING)
    int maxNesting();

    /** Requests, and plans, that one agent may have waiting. */
    @WithDefault("100")
    int maxPendingPerAgent();

    /** Asks that one replica works on at once. Claims, and calls that a delay holds, have as many places again. */
    @WithDefault("4096")
    int maxCallsInProgress();

    /** How many of those places one agent may take. */
    @WithDefault("256")
    int maxCallsInProgressPerAgent();

    /** How much may wait in the outbox, as when Kafka is down, before the gate stops answering. */
    @WithDefault("1073741824")
    long maxBacklogBytes();

    /** How long the gate answers without confirming that its policies are current. */
    @WithDefault("60s")
    Duration maxPolicyAge();

    /** How long an approval can be claimed. */
    @WithDefault("5m")
    Duration claimWindow();
}
