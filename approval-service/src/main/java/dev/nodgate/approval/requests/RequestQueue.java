package dev.nodgate.approval.requests;

import static java.util.stream.Collectors.joining;

import dev.nodgate.api.ApprovalView;
import dev.nodgate.api.Operator;
import dev.nodgate.api.Verdict;
import dev.nodgate.api.Vote;
import dev.nodgate.events.ActionEvent;
import dev.nodgate.events.Event;
import dev.nodgate.events.Quorum;
import dev.nodgate.events.SlackEvent;
import dev.nodgate.events.Status;
import dev.nodgate.kit.http.Problem;
import dev.nodgate.kit.store.Store;
import dev.nodgate.kit.store.Tx;
import jakarta.inject.Singleton;
import java.util.Optional;
import java.util.UUID;

/** Takes requests from the gate, and ends them by a decision, by their deadline or as the gate reports. */
@Singleton
public class RequestQueue {

    private final Store store;

    RequestQueue(Store store) {
        this.store = store;
    }

    public void follow(Tx tx, Event event) {
        if (event instanceof ActionEvent.Judged call && call.outcome() == Status.PENDING) {
            RequestTable.insert(tx, Request.open(call, tx.moment()), call.content());
        } else if (event instanceof ActionEvent.Ended ended) {
            RequestTable.find(tx.sql(), ended.actionId())
                    .ifPresent(request -> RequestTable.save(tx, request.adopt(ended, tx.moment())));
        }
    }

    /** Deadlines are stored, so those that passed while the service was down are met here too. */
    public void expireOverdue() {
        store.drain(RequestTable::due, (tx, request) -> RequestTable.save(tx, request.expireIfDue(tx.moment())));
    }

    /** Returns empty if there is no such request. */
    Optional<ApprovalView> decide(UUID id, Operator operator, Decision decision) {
        return store.changeAndWait(tx -> RequestTable.find(tx.sql(), id).map(request -> {
            count(tx, request, operator, decision);
            return RequestTable.view(tx.sql(), id).orElseThrow();
        }));
    }

    /** Throws {@link Problem} if it does not count. */
    public static void countClick(Tx tx, SlackEvent.Clicked click, Operator operator) {
        Request request = RequestTable.find(tx.sql(), click.actionId())
                .orElseThrow(() -> Problem.notFound("This request is no longer kept."));
        if (request.dashboardOnly())
            throw new Problem(403, "dashboard_only", "This request must be decided on the dashboard.");
        count(
                tx,
                request,
                operator,
                new Decision(
                        click.approves() ? Verdict.APPROVE : Verdict.DENY,
                        click.content().paramsHash(),
                        click.content().reason()));
    }

    private static void count(Tx tx, Request request, Operator operator, Decision decision) {
        var vote = new Vote(decision.verdict(), operator.name(), operator.groups(), tx.now(), decision.reason());
        Request.Counted counted = request.count(vote, decision.paramsHash(), tx.moment());
        Request after = RequestTable.save(tx, counted.step());
        Request.Refusal refusal = counted.refusal();
        if (refusal != null) throw explain(refusal, after);
    }

    private static Problem explain(Request.Refusal refusal, Request request) {
        Request.Ending ending = request.ending();
        String by = ending == null || ending.operator() == null ? "" : " by " + ending.operator();
        String detail = switch (refusal) {
            case ALREADY_DECIDED ->
                "This request was already " + request.status().word() + by + ".";
            case EXPIRED -> "This request has expired.";
            case PAYLOAD_CHANGED -> "That is not this request's params_hash. Review the request again.";
            case ALREADY_VOTED -> "You have already approved this request; it needs someone else too.";
            case NOT_AN_APPROVER ->
                "Only members of "
                        + request.approvers().stream().map(Quorum::group).collect(joining(" or "))
                        + " may approve this request.";
        };
        return new Problem(refusal == Request.Refusal.NOT_AN_APPROVER ? 403 : 409, refusal.word(), detail);
    }
}
