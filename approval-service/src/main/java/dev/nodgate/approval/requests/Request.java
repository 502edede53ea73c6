package dev.nodgate.approval.requests;

import static java.util.Objects.requireNonNullElse;

import dev.nodgate.api.ApprovalView;
import dev.nodgate.api.Verdict;
import dev.nodgate.api.Vote;
import dev.nodgate.events.ActionEvent;
import dev.nodgate.events.CallContent;
import dev.nodgate.events.Moment;
import dev.nodgate.events.Quorum;
import dev.nodgate.events.Status;
import dev.nodgate.events.Step;
import dev.nodgate.events.Tier;
import dev.nodgate.events.Worded;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A request for approval.
 *
 * <pre>
 * PENDING -> APPROVED | DENIED   by operators, before the deadline
 * PENDING -> EXPIRED             at the deadline
 * any     -> the gate's ending   since the gate alone fixes what the agent hears
 * </pre>
 *
 * @param votes every operator's say, in order; the last is the decision, if there is one
 */
record Request(
        UUID id,
        String agent,
        String tool,
        Tier tier,
        String rule,
        List<String> policies,
        String paramsHash,
        Instant createdAt,
        Instant expiresAt,
        List<Quorum> approvers,
        boolean dashboardOnly,
        Status status,
        List<Vote> votes,
        @Nullable Ending ending,
        @Nullable Vote tooLate) {

    /** With no operator, it was the deadline or the gate that ended it. */
    record Ending(@Nullable String operator, Instant at, String reason) {}

    enum Refusal implements Worded {
        ALREADY_DECIDED,
        EXPIRED,
        PAYLOAD_CHANGED,
        NOT_AN_APPROVER,
        ALREADY_VOTED
    }

    /** With no refusal, the vote counted. */
    record Counted(Step<Request> step, @Nullable Refusal refusal) {}

    static Step<Request> open(ActionEvent.Judged call, Moment moment) {
        // With no deadline there is no time in which to say yes.
        Instant expiresAt = requireNonNullElse(call.expiresAt(), call.at());
        List<Quorum> approvers = requireNonNullElse(call.approvers(), List.of());
        var request = new Request(
                call.actionId(),
                call.agent(),
                call.tool(),
                call.tier(),
                call.rule(),
                call.policies(),
                call.content().paramsHash(),
                call.at(),
                expiresAt,
                approvers,
                Boolean.TRUE.equals(call.dashboardOnly()),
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
                        approvers,
                        call.dashboardOnly(),
                        call.content()));
    }

    /** An approval must name the hash that the operator saw; a denial need not. */
    Counted count(Vote vote, @Nullable String seenHash, Moment moment) {
        if (status == Status.EXPIRED || isDue(moment)) return new Counted(expireIfDue(moment), Refusal.EXPIRED);
        if (status != Status.PENDING) return refuse(Refusal.ALREADY_DECIDED);
        boolean approves = vote.verdict() == Verdict.APPROVE;
        if ((approves || seenHash != null) && !paramsHash.equals(seenHash)) return refuse(Refusal.PAYLOAD_CHANGED);
        if (approves && !mayApprove(vote)) return refuse(Refusal.NOT_AN_APPROVER);
        if (approves && votes.stream().anyMatch(earlier -> earlier.operator().equals(vote.operator()))) {
            return refuse(Refusal.ALREADY_VOTED);
        }
        List<Vote> cast = Stream.concat(votes.stream(), Stream.of(vote)).toList();
        var grounds = new ActionEvent.Grounds(paramsHash, vote.reason());
        if (approves && !meetsEveryQuorum(cast)) {
            var voted = new ActionEvent.Voted(
                    moment.newId(), moment.now(), id, agent, tool, rule, vote.operator(), vote.groups(), grounds);
            return new Counted(Step.to(with(status, cast, null, null), voted), null);
        }
        Status outcome = approves ? Status.APPROVED : Status.DENIED;
        var decided = new ActionEvent.Decided(
                moment.newId(),
                moment.now(),
                id,
                agent,
                tool,
                rule,
                policies,
                outcome,
                vote.operator(),
                vote.groups(),
                null,
                grounds);
        var made = new Ending(vote.operator(), moment.now(), vote.reason());
        return new Counted(Step.to(with(outcome, cast, made, null), decided), null);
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
            default -> "The call changed after it was approved, or policy now blocks it.";
        };
        return endUnasked(ended.outcome(), reason, overtook ? votes.get(votes.size() - 1) : null, moment);
    }

    private Step<Request> endUnasked(Status outcome, String reason, @Nullable Vote overtaken, Moment moment) {
        var decided = new ActionEvent.Decided(
                moment.newId(),
                moment.now(),
                id,
                agent,
                tool,
                rule,
                policies,
                outcome,
                null,
                null,
                overtaken == null ? null : status,
                new ActionEvent.Grounds(paramsHash, reason));
        return Step.to(with(outcome, votes, new Ending(null, moment.now(), reason), overtaken), decided);
    }

    private boolean isDue(Moment moment) {
        return status == Status.PENDING && !moment.now().isBefore(expiresAt);
    }

    private boolean mayApprove(Vote vote) {
        return approvers.isEmpty()
                || approvers.stream().anyMatch(quorum -> vote.groups().contains(quorum.group()));
    }

    private boolean meetsEveryQuorum(List<Vote> cast) {
        return approvers.stream()
                .allMatch(quorum -> cast.stream()
                                .filter(vote -> vote.groups().contains(quorum.group()))
                                .count()
                        >= quorum.count());
    }

    private Counted refuse(Refusal refusal) {
        return new Counted(Step.to(this), refusal);
    }

    private Request with(Status next, List<Vote> cast, @Nullable Ending made, @Nullable Vote overtaken) {
        return new Request(
                id,
                agent,
                tool,
                tier,
                rule,
                policies,
                paramsHash,
                createdAt,
                expiresAt,
                approvers,
                dashboardOnly,
                next,
                cast,
                made,
                overtaken);
    }

    ApprovalView view(CallContent content) {
        return new ApprovalView(
                id,
                status,
                agent,
                tool,
                tier,
                rule,
                createdAt,
                expiresAt,
                content.params(),
                content.paramsHash(),
                content.context(),
                content.run(),
                content.session(),
                content.idempotencyKey(),
                content.target(),
                content.preview(),
                content.reason(),
                content.evidence(),
                content.rollback(),
                content.acceptsEdits(),
                requireNonNullElse(content.masked(), List.of()),
                requireNonNullElse(content.unevaluated(), List.of()),
                approvers,
                votes,
                ending == null ? null : requireNonNullElse(ending.operator(), "system"),
                ending == null ? null : ending.at(),
                ending == null ? null : ending.reason(),
                tooLate);
    }
}
