package dev.nodgate.api;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.nodgate.events.Worded;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A standing grant. Its {@code uses} follow the gate's own count by a moment. */
public record GrantView(
        UUID id,
        State status,
        String agent,
        String tool,
        String condition,
        String issuedBy,
        Instant issuedAt,
        Instant expiresAt,
        @Nullable Integer maxUses,
        int uses,
        @Nullable UUID actionId,
        @Nullable String revokedBy) {
    public enum State implements Worded {
        LIVE,
        USED_UP,
        EXPIRED,
        REVOKED;

        /** Repeated here because the OpenAPI scanner does not see inherited methods. */
        @JsonValue
        @Override
        public String word() {
            return Worded.super.word();
        }
    }
}
