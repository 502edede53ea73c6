package dev.nodgate.events;

public enum Service implements Worded {
    GATE,
    APPROVAL,
    AUDIT,
    NOTIFY,
    DASHBOARD;

    public String schema() {
        return this == APPROVAL ? "operator_authority" : word();
    }
}
