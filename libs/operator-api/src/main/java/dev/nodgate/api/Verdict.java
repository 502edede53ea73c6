package dev.nodgate.api;

import dev.nodgate.events.Worded;

public enum Verdict implements Worded {
    APPROVE,
    DENY
}
