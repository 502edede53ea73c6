package dev.nodgate.events;

import java.time.Duration;
import java.time.Instant;

/** The latest freeze of the agents that match one name. One that has been lifted still voids the approvals from before it. */
public record Freeze(String agent, String reason, String frozenBy, Instant frozenAt, boolean lifted) {
    /** Far longer than an approval can be claimed. */
    public static final Duration REMEMBERED_FOR = Duration.ofDays(1);

    public Freeze asLifted() {
        return new Freeze(agent, reason, frozenBy, frozenAt, true);
    }
}
