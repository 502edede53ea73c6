package dev.nodgate.approval.requests;

import static java.util.Objects.requireNonNullElse;

import dev.nodgate.api.Verdict;
import dev.nodgate.api.Vote;
import dev.nodgate.events.ActionEvent;
import dev.nodgate.events.CallContent;
import dev.nodgate.events.Event;
import dev.nodgate.events.Freeze;
import dev.nodgate.events.Moment;
import dev.nodgate.events.Status;
import dev.nodgate.events.Step;
import dev.nodgate.events.Tier;
import dev.nodgate.events.Worded;
import dev.nodgate.events.json.Json;
import dev.nodgate.policy.Demand;
import dev.nodgate.policy.team.Freezes;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A request for approval.
 *
 * <pre>
 * PENDING -> PENDING             by a vote short of its quorums, or an edit, which voids the votes
 * PENDING -> APPROVED | DENIED   by operators, before the deadline
 * PENDING -> DENIED              by a freeze
 * PENDING -> EXPIRED             at the deadline
 * any     -> the gate's ending   since the gate alone fixes what the agent hears
 * </pre>
 *
 * @param askedHash of the call as the agent asked it
 * @param votes every operator's say on these terms, in order; the last is the decision, if there is one
 */
record Request(
        UUID id,
        String agent,
        String tool,
        Tier tier,
        List<String> policies,
        String askedHash,
        Instant createdAt,
        Instant expiresAt,
        Terms terms,
        Status status,
        List<Vote> votes,
        @Nullable Ending ending,
        @Nullable Vote tooLate) {
    /** With no operator, it was the deadline or the gate that ended it. */
    record Ending(
            @Nullable String operator,
            Instant at,
            String reason,
            @Nullable Json suggested) {}

    enum Refusal implements Worded {
        ALREADY_DECIDED,
        EXPIRED,
        PAYLOAD_CHANGED,
        NOT_AN_APPROVER,
        OWN_AGENT,
        ALREADY_VOTED
    }

    /** With no refusal, it counted. */
    record Counted(Step<Request> step, @Nullable Refusal refusal) {}

    static Step<Request> open(ActionEvent.Judged call, Moment moment) {
        // With no deadline there is no time in which to say yes.
        Instant expiresAt = requireNonNullElse(call.expiresAt(), call.at());
        var demand = new Demand(
                requireNonNullElse(call.approvers(), List.of()),
                requireNonNullElse(call.barred(), List.of()),
                Boolean.TRUE.equals(call.dashboardOnly()));
        String hash = call.content().paramsHash();
        var request = new Request(
                call.actionId(),
                call.agent(),
                call.tool(),
                call.tier(),
                call.policies(),
                hash,
                call.at(),
                expiresAt,
                new Terms(call.rule(), hash, demand, null),
                Status.PENDING,
                List.of(),
                null,
                null);
        return Step.to(
                request,
                new ActionEvent.Queued(
                        moment.newId(),
                        moment.now(),
                        call.actionId(),
                        call.agent(),
                        call.tool(),
                        Status.PENDING,
                        call.tier(),
                        call.rule(),
                        call.policies(),
                        expiresAt,
                        demand.approvers(),
                        call.dashboardOnly(),
                        call.content()));
    }

    Counted count(Vote vote, @Nullable String seenHash, Moment moment) {
        return refusalOf(vote, seenHash, moment).orElseGet(() -> {
            if (vote.verdict() == Verdict.DENY) return new Counted(deny(vote, null, false, moment), null);
            boolean hasVoted =
                    votes.stream().anyMatch(earlier -> earlier.operator().equalsIgnoreCase(vote.operator()));
            return hasVoted ? refuse(Refusal.ALREADY_VOTED) : new Counted(approve(vote, moment), null);
        });
    }

    /** The editor must be one who could approve the old terms. Their vote counts if they may approve the new ones too. */
    Counted edit(Vote vote, @Nullable String seenHash, Terms next, CallContent edited, Moment moment) {
        return refusalOf(vote, seenHash, moment).orElseGet(() -> {
            var events = new ArrayList<Event>(List.of(new ActionEvent.Edited(
                    moment.newId(),
                    moment.now(),
                    id,
                    agent,
                    tool,
                    next.rule(),
                    policies,
                    vote.operator(),
                    next.demand().approvers(),
                    edited)));
            var changed = new Request(
                    id, agent, tool, tier, policies, askedHash, createdAt, expiresAt, next, status, List.of(), null,
                    null);
            Step<Request> step = next.objectionTo(vote).isEmpty() ? changed.approve(vote, moment) : Step.to(changed);
            events.addAll(step.events());
            return new Counted(new Step<>(step.state(), events), null);
        });
    }

    /** What an edit becomes for an agent that cannot run one. */
    Counted suggest(Vote denial, @Nullable String seenHash, Json params, Moment moment) {
        return refusalOf(denial, seenHash, moment)
                .orElseGet(() -> new Counted(deny(denial, params, false, moment), null));
    }

    Step<Request> freeze(Freeze freeze, Moment moment) {
        if (status != Status.PENDING) return Step.to(this);
        return deny(
                new Vote(Verdict.DENY, freeze.frozenBy(), List.of(), moment.now(), Freezes.explain(freeze)),
                null,
                true,
                moment);
    }

    Step<Request> expireIfDue(Moment moment) {
        if (!isDue(moment)) return Step.to(this);
        return endUnasked(Status.EXPIRED, "Nobody decided in time, so the answer is no.", null, moment);
    }

    Step<Request> adopt(ActionEvent.Ended ended, Moment moment) {
        if (status == ended.outcome()) return Step.to(this);
        boolean wasWaiting = ended.from() == Status.PENDING;
        boolean overtook = wasWaiting && (status == Status.APPROVED || status == Status.DENIED);
        String reason = switch (ended.outcome()) {
            case WITHDRAWN -> "The agent withdrew it.";
            case EXPIRED ->
                wasWaiting ? "No decision reached the gate in time." : "The agent did not claim it in time.";
            default -> "The call changed after it was approved, or a freeze or policy now blocks it.";
        };
        return endUnasked(ended.outcome(), reason, overtook ? votes.get(votes.size() - 1) : null, moment);
    }

    /** An approval must name the hash that the operator saw; a denial need not. */
    Optional<Counted> refusalOf(Vote vote, @Nullable String seenHash, Moment moment) {
        if (status == Status.EXPIRED || isDue(moment))
            return Optional.of(new Counted(expireIfDue(moment), Refusal.EXPIRED));
        if (status != Status.PENDING) return Optional.of(refuse(Refusal.ALREADY_DECIDED));
        boolean approves = vote.verdict() == Verdict.APPROVE;
        if ((approves || seenHash != null) && !terms.paramsHash().equals(seenHash))
            return Optional.of(refuse(Refusal.PAYLOAD_CHANGED));
        return approves ? terms.objectionTo(vote).map(this::refuse) : Optional.empty();
    }

    private Step<Request> approve(Vote vote, Moment moment) {
        Terms.Edit edit = terms.edit();
        if (terms.shortOf(votesAnd(vote)).isEmpty()) {
            var made = new Ending(vote.operator(), moment.now(), vote.reason(), null);
            return decide(
                    Status.APPROVED,
                    vote,
                    made,
                    grounds(vote.reason(), edit == null ? null : edit.params()),
                    false,
                    moment);
        }
        var voted = new ActionEvent.Voted(
                moment.newId(),
                moment.now(),
                id,
                agent,
                tool,
                terms.rule(),
                vote.operator(),
                vote.groups(),
                grounds(vote.reason(), null));
        return Step.to(with(status, votesAnd(vote), null, null), voted);
    }

    private Step<Request> deny(Vote vote, @Nullable Json suggested, boolean byFreeze, Moment moment) {
        var made = new Ending(vote.operator(), moment.now(), vote.reason(), suggested);
        return decide(Status.DENIED, vote, made, grounds(vote.reason(), suggested), byFreeze, moment);
    }

    private Step<Request> decide(
            Status outcome, Vote vote, Ending made, ActionEvent.Grounds grounds, boolean byFreeze, Moment moment) {
        return Step.to(
                with(outcome, votesAnd(vote), made, null), decided(outcome, vote, null, byFreeze, grounds, moment));
    }

    private Step<Request> endUnasked(Status outcome, String reason, @Nullable Vote overtaken, Moment moment) {
        return Step.to(
                with(outcome, votes, new Ending(null, moment.now(), reason, null), overtaken),
                decided(outcome, null, overtaken == null ? null : status, false, grounds(reason, null), moment));
    }

    private ActionEvent.Decided decided(
            Status outcome,
            @Nullable Vote vote,
            @Nullable Status overtook,
            boolean byFreeze,
            ActionEvent.Grounds grounds,
            Moment moment) {
        return new ActionEvent.Decided(
                moment.newId(),
                moment.now(),
                id,
                agent,
                tool,
                terms.rule(),
                policies,
                outcome,
                vote == null ? null : vote.operator(),
                vote == null ? null : vote.groups(),
                overtook,
                byFreeze ? true : null,
                grounds);
    }

    private ActionEvent.Grounds grounds(String reason, @Nullable Json params) {
        return new ActionEvent.Grounds(terms.paramsHash(), reason, terms.edit() == null ? null : askedHash, params);
    }

    private List<Vote> votesAnd(Vote vote) {
        return Stream.concat(votes.stream(), Stream.of(vote)).toList();
    }

    private boolean isDue(Moment moment) {
        return status == Status.PENDING && !moment.now().isBefore(expiresAt);
    }

    private Counted refuse(Refusal refusal) {
        return new Counted(Step.to(this), refusal);
    }

    private Request with(Status next, List<Vote> cast, @Nullable Ending made, @Nullable Vote overtaken) {
        return new Request(
                id, agent, tool, tier, policies, askedHash, createdAt, expiresAt, terms, next, cast, made, overtaken);
    }
}
