package dev.nodgate.gate.plans;

import dev.nodgate.events.PlanEvent;
import dev.nodgate.events.Status;
import dev.nodgate.gate.waiting.Waiters;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** What an agent hears about its plan. */
public record PlanAnswer(
        UUID id,
        String agent,
        Status status,
        Instant expiresAt,
        @Nullable String decidedBy,
        @Nullable Instant decidedAt,
        @Nullable String decisionReason,
        @Nullable UUID manifestId,
        String message)
        implements Waiters.Awaited {
    static PlanAnswer pending(UUID id, String agent, Instant expiresAt) {
        String message = "A person must approve this plan. Wait with GET /v1/plans/" + id + "?wait=60.";
        return new PlanAnswer(id, agent, Status.PENDING, expiresAt, null, null, null, null, message);
    }

    PlanAnswer after(PlanEvent.Decided decided) {
        if (decided.operator() == null) {
            return new PlanAnswer(
                    id,
                    agent,
                    decided.outcome(),
                    expiresAt,
                    null,
                    null,
                    null,
                    null,
                    "Nobody approved this plan in time. Do not start on it.");
        }
        String reason = decided.content().reason();
        String verdict = decided.outcome() == Status.APPROVED
                ? "Approved by %s. You may now write to the plan's paths, and to no others."
                : "Denied by %s. Do not start on it.";
        return new PlanAnswer(
                id,
                agent,
                decided.outcome(),
                expiresAt,
                decided.operator(),
                decided.at(),
                reason,
                decided.manifestId(),
                verdict.formatted(decided.operator()) + (reason.isEmpty() ? "" : " Their reason: " + reason));
    }
}
