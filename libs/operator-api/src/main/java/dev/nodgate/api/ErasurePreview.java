package dev.nodgate.api;

import java.util.List;

/** How much an erasure would remove, with the first few entries. Pass {@code before} on, so that it removes no more. */
public record ErasurePreview(long entries, long actions, long before, List<AuditEntry> examples) {}
