package dev.nodgate.api;

import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A grant to issue. It lasts an hour unless {@code minutes} or {@code expiresAt} says otherwise.
 *
 * @param actionId the request that it was drafted from, if any
 */
public record GrantRequest(
        String agent,
        String tool,
        String condition,
        @Nullable Integer minutes,
        @Nullable Instant expiresAt,
        @Nullable Integer maxUses,
        @Nullable UUID actionId) {}
