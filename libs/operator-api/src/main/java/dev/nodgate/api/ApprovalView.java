package dev.nodgate.api;

import dev.nodgate.events.Quorum;
import dev.nodgate.events.Status;
import dev.nodgate.events.Tier;
import dev.nodgate.events.json.Json;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A request for approval, as operators see it.
 *
 * @param params as last edited, if {@code editedBy} is set; {@code askedParams} are then the agent's own
 * @param barred the agent's owners, if they may not approve it
 * @param tooLate a decision that never took effect, because the gate had already ended the request
 */
public record ApprovalView(
        UUID id,
        Status status,
        String agent,
        String tool,
        Tier tier,
        String rule,
        Instant createdAt,
        Instant expiresAt,
        Json params,
        String paramsHash,
        @Nullable String editedBy,
        @Nullable Json askedParams,
        @Nullable Json context,
        @Nullable String run,
        @Nullable String session,
        @Nullable String idempotencyKey,
        @Nullable String target,
        @Nullable String preview,
        @Nullable String reason,
        @Nullable String evidence,
        @Nullable String rollback,
        @Nullable Boolean acceptsEdits,
        List<String> masked,
        List<String> unevaluated,
        List<Quorum> approvers,
        List<String> barred,
        List<Vote> votes,
        @Nullable String decidedBy,
        @Nullable Instant decidedAt,
        @Nullable String decisionReason,
        @Nullable Json suggestedParams,
        @Nullable Vote tooLate) {}
