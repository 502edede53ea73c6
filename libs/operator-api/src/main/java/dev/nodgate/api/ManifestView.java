package dev.nodgate.api;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.nodgate.events.Worded;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A scope manifest, as operators see it. */
public record ManifestView(
        UUID id,
        State status,
        String agent,
        String worktree,
        List<String> paths,
        List<String> scopes,
        String issuedBy,
        Instant issuedAt,
        Instant expiresAt,
        @Nullable UUID planId,
        @Nullable String revokedBy,
        @Nullable Instant revokedAt) {
    public enum State implements Worded {
        LIVE,
        EXPIRED,
        REVOKED,
        REPLACED;

        /** Repeated here because the OpenAPI scanner does not see inherited methods. */
        @JsonValue
        @Override
        public String word() {
            return Worded.super.word();
        }
    }
}
