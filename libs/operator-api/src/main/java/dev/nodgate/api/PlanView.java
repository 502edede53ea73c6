package dev.nodgate.api;

import dev.nodgate.events.Status;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A plan, as operators see it.
 *
 * @param overlaps while it is pending, other agents' live manifests that share paths with it
 */
public record PlanView(
        UUID id,
        Status status,
        String agent,
        String worktree,
        String title,
        List<String> paths,
        String visibleChanges,
        String unchanged,
        String risks,
        String verification,
        String size,
        @Nullable String technicalDetail,
        Instant createdAt,
        Instant expiresAt,
        List<Overlap> overlaps,
        @Nullable String decidedBy,
        @Nullable Instant decidedAt,
        @Nullable String decisionReason,
        @Nullable UUID manifestId) {
    public record Overlap(UUID manifestId, String agent, String worktree, List<String> paths) {}
}
