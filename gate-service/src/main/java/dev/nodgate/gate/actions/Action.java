package dev.nodgate.gate.actions;

import dev.nodgate.events.ActionEvent;
import dev.nodgate.events.Moment;
import dev.nodgate.events.Status;
import dev.nodgate.events.Step;
import dev.nodgate.events.json.Json;
import java.time.Duration;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A call that went to people. This row alone fixes the status that an agent hears.
 *
 * <pre>
 * PENDING  -> APPROVED | DENIED | EXPIRED | WITHDRAWN
 * APPROVED -> CLAIMED | EXPIRED (unclaimed) | BLOCKED (changed payload, a freeze, a new block, or a restore)
 * </pre>
 *
 * Every other status is final.
 *
 * @param owner a digest of the agent's real name; {@code agent} and {@code tool} are masked
 * @param expiresAt the deadline for a decision, then for the claim
 */
public record Action(
        UUID id,
        String owner,
        String agent,
        String tool,
        boolean acceptsEdits,
        Grounding why,
        Status status,
        Instant expiresAt,
        @Nullable Decision decision) {
    /** The time that the approval service has to report an expiry, or a decision made just before it. */
    static final Duration GRACE = Duration.ofSeconds(2);

    /** The params are an approval's edit, or what a denial suggests. */
    public record Decision(
            UUID about,
            String by,
            Instant at,
            String reason,
            @Nullable Json params,
            boolean byFreeze) {}

    /** What has come to stand in a claim's way since the call was asked. */
    enum Obstacle {
        NONE,
        BLOCK,
        FREEZE
    }

    /** With no refusal, the claim is granted. */
    record Claim(Step<Action> step, ActionEvent.@Nullable Refusal refusal) {}

    /** When the gate ends it unasked; null once it is final. */
    @Nullable
    Instant dueAt() {
        return switch (status) {
            case PENDING -> expiresAt.plus(GRACE);
            case APPROVED -> expiresAt;
            default -> null;
        };
    }

    Step<Action> expireIfDue(Moment moment) {
        return isDue(moment) ? end(Status.EXPIRED, moment) : Step.to(this);
    }

    Step<Action> withdraw(Moment moment) {
        return status == Status.PENDING ? end(Status.WITHDRAWN, moment) : Step.to(this);
    }

    Step<Action> freeze(Moment moment) {
        return status == Status.APPROVED ? end(Status.BLOCKED, moment) : Step.to(this);
    }

    Step<Action> abandon(Moment moment) {
        return status == Status.PENDING ? end(Status.EXPIRED, moment) : freeze(moment);
    }

    Step<Action> adopt(ActionEvent.Decided decided, Duration claimWindow, Moment moment) {
        ActionEvent.Grounds grounds = decided.content();
        if (status != Status.PENDING || !grounds.isAbout(why.paramsHash())) return Step.to(this);
        if (decided.outcome() == Status.EXPIRED) return Step.to(with(Status.EXPIRED, expiresAt, null));
        String operator = decided.operator();
        if (operator == null) return Step.to(this);
        var made = new Decision(
                id,
                operator,
                decided.at(),
                grounds.reason(),
                grounds.params(),
                Boolean.TRUE.equals(decided.byFreeze()));
        if (decided.outcome() == Status.DENIED) return Step.to(with(Status.DENIED, expiresAt, made));
        // An agent that did not ask for edits would run its own parameters.
        boolean runnable = grounds.params() == null ? grounds.paramsHash().equals(why.paramsHash()) : acceptsEdits;
        if (decided.outcome() != Status.APPROVED || !runnable || isDue(moment)) return expireIfDue(moment);
        return Step.to(new Action(
                id,
                owner,
                agent,
                tool,
                acceptsEdits,
                why.about(grounds.paramsHash()),
                Status.APPROVED,
                moment.now().plus(claimWindow),
                made));
    }

    Claim claim(String claimant, boolean samePayload, Obstacle obstacle, Moment moment) {
        if (!claimant.equals(owner)) return new Claim(Step.to(this), ActionEvent.Refusal.NOT_APPROVED);
        if (status == Status.EXPIRED || isDue(moment))
            return new Claim(expireIfDue(moment), ActionEvent.Refusal.EXPIRED);
        if (status == Status.CLAIMED) return new Claim(Step.to(this), ActionEvent.Refusal.ALREADY_CLAIMED);
        if (obstacle == Obstacle.FREEZE) return new Claim(freeze(moment), ActionEvent.Refusal.FROZEN);
        if (status != Status.APPROVED) return new Claim(Step.to(this), ActionEvent.Refusal.NOT_APPROVED);
        if (!samePayload) return new Claim(end(Status.BLOCKED, moment), ActionEvent.Refusal.PAYLOAD_CHANGED);
        if (obstacle == Obstacle.BLOCK) return new Claim(end(Status.BLOCKED, moment), ActionEvent.Refusal.NOT_APPROVED);
        var claimed = new ActionEvent.Claimed(
                moment.newId(),
                moment.now(),
                id,
                agent,
                tool,
                why.rule(),
                Status.CLAIMED,
                new ActionEvent.Payload(why.paramsHash()));
        return new Claim(Step.to(with(Status.CLAIMED, expiresAt, decision), claimed), null);
    }

    private boolean isDue(Moment moment) {
        Instant due = dueAt();
        return due != null && !moment.now().isBefore(due);
    }

    private Step<Action> end(Status ending, Moment moment) {
        var ended = new ActionEvent.Ended(moment.newId(), moment.now(), id, agent, tool, why.rule(), status, ending);
        return Step.to(with(ending, expiresAt, decision), ended);
    }

    private Action with(Status next, Instant deadline, @Nullable Decision made) {
        return new Action(id, owner, agent, tool, acceptsEdits, why, next, deadline, made);
    }
}
