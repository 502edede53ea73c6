package dev.nodgate.events;

import com.fasterxml.jackson.annotation.JsonValue;

public enum Service implements Worded {
    GATE,
    APPROVAL,
    AUDIT,
    NOTIFY,
    DASHBOARD;

    /** Repeated here because the OpenAPI scanner does not see inherited methods. */
    @JsonValue
    @Override
    public String word() {
        return Worded.super.word();
    }

    public String schema() {
        return this == APPROVAL ? "operator_authority" : word();
    }
}
