package dev.nodgate.api;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.nodgate.events.CallContent;
import dev.nodgate.events.Quorum;
import dev.nodgate.events.Status;
import dev.nodgate.events.Tier;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A request for approval, as operators see it.
 *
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
        @JsonUnwrapped CallContent call,
        List<Quorum> approvers,
        List<Vote> votes,
        @Nullable String decidedBy,
        @Nullable Instant decidedAt,
        @Nullable String decisionReason,
        @Nullable Vote tooLate) {}
