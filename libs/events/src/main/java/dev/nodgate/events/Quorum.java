package dev.nodgate.events;

/** A demand for approval by this many different people from one group. */
public record Quorum(String group, int count) {}
