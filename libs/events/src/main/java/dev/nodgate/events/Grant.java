package dev.nodgate.events;

import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** An operator's standing approval of one agent's calls to one tool that meet a condition. */
public record Grant(
        UUID id,
        String agent,
        String tool,
        String condition,
        String issuedBy,
        Instant issuedAt,
        Instant expiresAt,
        @Nullable Integer maxUses) {}
