package dev.nodgate.events;

import com.fasterxml.jackson.annotation.JsonValue;

/** Where an action stands. */
public enum Status implements Worded {
    ALLOWED,
    PENDING,
    APPROVED,
    CLAIMED,
    DENIED,
    EXPIRED,
    WITHDRAWN,
    BLOCKED;

    /** Repeated here because the OpenAPI scanner does not see inherited methods. */
    @JsonValue
    @Override
    public String word() {
        return Worded.super.word();
    }
}
