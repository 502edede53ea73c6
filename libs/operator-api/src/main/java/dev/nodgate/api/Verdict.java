package dev.nodgate.api;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.nodgate.events.Worded;

public enum Verdict implements Worded {
    APPROVE,
    DENY;

    /** Repeated here because the OpenAPI scanner does not see inherited methods. */
    @JsonValue
    @Override
    public String word() {
        return Worded.super.word();
    }
}
