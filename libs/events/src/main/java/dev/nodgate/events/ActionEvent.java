package dev.nodgate.events;

import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.nodgate.events.json.Json;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A step in the life of one action. */
public sealed interface ActionEvent extends Event {
    UUID actionId();

    String agent();

    @Override
    default String key() {
        return actionId().toString();
    }

    /** The gate's verdict on a call: allowed, pending, blocked, or denied because it {@code repeats} one that {@code operator} denied. With a {@code grantId}, it was allowed by {@code operator}'s grant. */
    @JsonTypeName("action.judged")
    record Judged(
            UUID id,
            Instant at,
            UUID actionId,
            String agent,
            String tool,
            Status outcome,
            Tier tier,
            String rule,
            List<String> policies,
            @Nullable List<Ruling.Shadow> shadow,
            @Nullable Instant expiresAt,
            @Nullable List<Quorum> approvers,
            @Nullable List<String> barred,
            @Nullable Boolean dashboardOnly,
            @Nullable UUID repeats,
            @Nullable UUID grantId,
            @Nullable String operator,
            @Nullable UUID keyId,
            @Nullable Boolean inSession,
            CallContent content)
            implements ActionEvent {
        @Override
        public Topic topic() {
            return switch (outcome) {
                case ALLOWED -> grantId == null ? Topic.ACTIVITY : Topic.REQUESTS;
                case PENDING -> Topic.REQUESTS;
                default -> Topic.VIOLATIONS;
            };
        }
    }

    /** The gate ended a request that stood at {@code from}: pending, or approved and not yet claimed. */
    @JsonTypeName("action.ended")
    record Ended(
            UUID id, Instant at, UUID actionId, String agent, String tool, String rule, Status from, Status outcome)
            implements ActionEvent {
        @Override
        public Topic topic() {
            return Topic.REQUESTS;
        }
    }

    @JsonTypeName("action.claimed")
    record Claimed(
            UUID id, Instant at, UUID actionId, String agent, String tool, String rule, Status outcome, Payload content)
            implements ActionEvent {
        @Override
        public Topic topic() {
            return Topic.ACTIVITY;
        }
    }

    @JsonTypeName("action.claim_refused")
    record ClaimRefused(
            UUID id, Instant at, UUID actionId, String agent, String tool, Refusal outcome, CallContent content)
            implements ActionEvent {
        @Override
        public Topic topic() {
            return Topic.VIOLATIONS;
        }
    }

    /** What the agent says became of the action. */
    @JsonTypeName("action.reported")
    record Reported(UUID id, Instant at, UUID actionId, String agent, Result outcome) implements ActionEvent {
        @Override
        public Topic topic() {
            return Topic.ACTIVITY;
        }
    }

    /** The request is now before people. */
    @JsonTypeName("approval.queued")
    record Queued(
            UUID id,
            Instant at,
            UUID actionId,
            String agent,
            String tool,
            Status outcome,
            Tier tier,
            String rule,
            List<String> policies,
            Instant expiresAt,
            List<Quorum> approvers,
            @Nullable Boolean dashboardOnly,
            CallContent content)
            implements ActionEvent {
        @Override
        public Topic topic() {
            return Topic.DECISIONS;
        }
    }

    /** One approval towards a quorum that is not yet met. */
    @JsonTypeName("approval.voted")
    record Voted(
            UUID id,
            Instant at,
            UUID actionId,
            String agent,
            String tool,
            String rule,
            String operator,
            List<String> groups,
            Grounds content)
            implements ActionEvent {
        @Override
        public Topic topic() {
            return Topic.DECISIONS;
        }
    }

    /** An operator changed the parameters, which voids earlier votes. */
    @JsonTypeName("approval.edited")
    record Edited(
            UUID id,
            Instant at,
            UUID actionId,
            String agent,
            String tool,
            String rule,
            List<String> policies,
            String operator,
            List<Quorum> approvers,
            CallContent content)
            implements ActionEvent {
        @Override
        public Topic topic() {
            return Topic.DECISIONS;
        }
    }

    /**
     * A request left the queue. With no operator, it was the deadline or the gate that ended it.
     *
     * @param overtook an operator's decision that the gate's ending made too late
     */
    @JsonTypeName("approval.decided")
    record Decided(
            UUID id,
            Instant at,
            UUID actionId,
            String agent,
            String tool,
            String rule,
            List<String> policies,
            Status outcome,
            @Nullable String operator,
            @Nullable List<String> groups,
            @Nullable Status overtook,
            @Nullable Boolean byFreeze,
            Grounds content)
            implements ActionEvent {
        @Override
        public Topic topic() {
            return Topic.DECISIONS;
        }
    }

    /** Something on the agent's own machine stopped or undid a change. */
    @JsonTypeName("action.violated")
    record Violated(
            UUID id,
            Instant at,
            UUID actionId,
            String agent,
            String tool,
            Enforcement outcome,
            String rule,
            Place content)
            implements ActionEvent {
        @Override
        public Topic topic() {
            return Topic.VIOLATIONS;
        }
    }

    record Place(String target, @Nullable String savedAs) {}

    enum Enforcement implements Worded {
        BLOCKED,
        REVERTED
    }

    record Payload(String paramsHash) {}

    /**
     * The payload that a decision is bound to, and why it was made.
     *
     * @param askedHash after an edit, the hash of the call as the agent asked it
     * @param params an approval's edited parameters, or those that a denial suggests
     */
    record Grounds(
            String paramsHash,
            String reason,
            @Nullable String askedHash,
            @Nullable Json params) {
        public Grounds(String paramsHash, String reason) {
            this(paramsHash, reason, null, null);
        }

        public boolean isAbout(String hashAsAsked) {
            return hashAsAsked.equals(askedHash == null ? paramsHash : askedHash);
        }
    }

    enum Refusal implements Worded {
        PAYLOAD_CHANGED,
        ALREADY_CLAIMED,
        EXPIRED,
        FROZEN,
        NOT_APPROVED
    }

    enum Result implements Worded {
        SUCCEEDED,
        FAILED
    }
}
