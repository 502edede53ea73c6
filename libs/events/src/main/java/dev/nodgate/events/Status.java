package dev.nodgate.events;

/** Where an action stands. */
public enum Status implements Worded {
    ALLOWED,
    PENDING,
    APPROVED,
    CLAIMED,
    DENIED,
    EXPIRED,
    WITHDRAWN,
    BLOCKED
}
