package dev.nodgate.events;

/** From least to most strict. */
public enum Tier implements Worded {
    AUTO,
    BUDGETED,
    APPROVE,
    BLOCK
}
