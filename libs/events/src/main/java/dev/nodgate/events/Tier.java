package dev.nodgate.events;

import com.fasterxml.jackson.annotation.JsonValue;

/** From least to most strict. */
public enum Tier implements Worded {
    AUTO,
    BUDGETED,
    APPROVE,
    BLOCK;

    /** Repeated here because the OpenAPI scanner does not see inherited methods. */
    @JsonValue
    @Override
    public String word() {
        return Worded.super.word();
    }
}
