package dev.nodgate.api;

/** One call erases a limited number of entries. Repeat it while there are {@code more}. */
public record Erased(long entries, boolean more) {}
