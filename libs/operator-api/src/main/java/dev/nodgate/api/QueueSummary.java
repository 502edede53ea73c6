package dev.nodgate.api;

public record QueueSummary(long pending) {}
