package dev.nodgate.events;

import java.util.Set;

/** Each topic has one writer, which Kafka's ACLs enforce. */
public enum Topic implements Worded {
    REQUESTS,
    DECISIONS,
    VIOLATIONS,
    ACTIVITY,
    AUTHORITY,
    VOTES;

    public static final String DEFAULT_PREFIX = "nodgate.";

    /** Far above the largest legal call, so that no record can jam a relay. */
    public static final int MAX_RECORD_BYTES = 8 << 20;

    public Service writer() {
        return switch (this) {
            case REQUESTS, VIOLATIONS, ACTIVITY -> Service.GATE;
            case DECISIONS, AUTHORITY -> Service.APPROVAL;
            case VOTES -> Service.NOTIFY;
        };
    }

    public Set<Service> readers() {
        return switch (this) {
            case REQUESTS, VOTES -> Set.of(Service.AUDIT, Service.APPROVAL);
            case DECISIONS -> Set.of(Service.AUDIT, Service.GATE, Service.NOTIFY, Service.DASHBOARD);
            case AUTHORITY -> Set.of(Service.AUDIT, Service.GATE);
            case VIOLATIONS -> Set.of(Service.AUDIT, Service.NOTIFY);
            case ACTIVITY -> Set.of(Service.AUDIT);
        };
    }

    /** Whether other teams' programs may read it. */
    public boolean isPublic() {
        return this == REQUESTS || this == DECISIONS || this == VIOLATIONS;
    }

    /** Whether an agent or an operator is waiting for its events to arrive. */
    public boolean isAwaited() {
        return this != ACTIVITY && this != VIOLATIONS;
    }

    /** Whether a record holds many events, as JSON Lines. */
    public boolean isPacked() {
        return this == ACTIVITY;
    }
}
