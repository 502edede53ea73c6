package dev.nodgate.api;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Whether the gate takes calls that bring no key. */
public record SharedTokenView(
        boolean enabled,
        @Nullable String changedBy,
        @Nullable Instant changedAt) {}
