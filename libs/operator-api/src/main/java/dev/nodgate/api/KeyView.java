package dev.nodgate.api;

import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** An agent key. Its {@code token} is given once, when it is issued or rotated. */
public record KeyView(
        UUID id,
        String name,
        List<String> agents,
        String owner,
        String issuedBy,
        Instant issuedAt,
        @Nullable Instant rotatedAt,
        @Nullable Instant oldWorksUntil,
        @Nullable String revokedBy,
        @Nullable Instant revokedAt,
        @Nullable String token) {
    @Override
    public String toString() {
        return "KeyView[" + id + "]";
    }
}
