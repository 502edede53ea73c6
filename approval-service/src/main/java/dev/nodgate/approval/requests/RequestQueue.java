package dev.nodgate.approval.requests;

import static java.util.stream.Collectors.joining;

import dev.nodgate.api.ApprovalView;
import dev.nodgate.api.Operator;
import dev.nodgate.api.Verdict;
import dev.nodgate.api.Vote;
import dev.nodgate.approval.Arrival;
import dev.nodgate.events.ActionEvent;
import dev.nodgate.events.CallContent;
import dev.nodgate.events.Event;
import dev.nodgate.events.Freeze;
import dev.nodgate.events.Quorum;
import dev.nodgate.events.SlackEvent;
import dev.nodgate.events.Status;
import dev.nodgate.events.json.Json;
import dev.nodgate.kit.Background;
import dev.nodgate.kit.http.Problem;
import dev.nodgate.kit.store.Database;
import dev.nodgate.kit.store.GroupRead;
import dev.nodgate.kit.store.Store;
import dev.nodgate.kit.store.Tx;
import jakarta.inject.Singleton;
import java.util.UUID;

/** Takes requests from the gate, and ends them by a decision, by their deadline or as the gate reports. */
@Singleton
public class RequestQueue {

    private final Store store;
    private final Arrival arrival;

    private final Database database;
    private final Edits edits;
    private final GroupRead<UUID, CallContent> contents;

    RequestQueue(Store store, Database database, Edits edits, Arrival arrival, Background background) {
        contents =
                new GroupRead<>("contents", background, ids -> database.read(sql -> RequestTable.contents(sql, ids)));
        this.arrival = arrival;
        this.database = database;
        this.edits = edits;
        this.store = store;
    }

    public void follow(Tx tx, Event event) {
        if (event instanceof ActionEvent.Judged call && call.outcome() == Status.PENDING) {
            RequestTable.insert(tx, Request.open(call, tx.moment()), call.content());
        } else if (event instanceof ActionEvent.Ended ended) {
            RequestTable.ROWS
                    .find(tx, ended.actionId())
                    .ifPresent(request -> RequestTable.save(tx, request.adopt(ended, tx.moment())));
        }
    }

    /** Deadlines are stored, so those that passed while the service was down are met here too. */
    public void expireOverdue() {
        store.drain(RequestTable::due, (tx, request) -> RequestTable.save(tx, request.expireIfDue(tx.moment())));
    }

    public void denyFrozen(Freeze freeze) {
        store.drain(
                (sql, limit) -> RequestTable.frozen(sql, freeze, limit),
                (tx, request) -> RequestTable.save(tx, request.freeze(freeze, tx.moment())));
    }

    /** Throws {@link Problem} if there is no such request. */
    public ApprovalView await(UUID id) {
        return arrival.await(id, "request", () -> database.read(sql -> RequestTable.view(sql, id)));
    }

    /** Throws {@link Problem} if there is no such request, or the decision does not count. */
    ApprovalView decide(UUID id, Operator operator, Decision decision) {
        CallContent content =
                arrival.await(id, "request", () -> contents.find(id).join());
        Request decided = store.changeAndWait(tx -> RequestTable.ROWS.expect(tx, id), tx -> {
            Request request = kept(tx, id);
            var vote = new Vote(decision.verdict(), operator.name(), operator.groups(), tx.now(), decision.reason());
            Json.Obj params = decision.params();
            return save(
                    tx,
                    params == null
                            ? request.count(vote, decision.paramsHash(), tx.moment())
                            : edits.count(tx, request, vote, decision.paramsHash(), params));
        });
        return RequestView.of(decided, content);
    }

    private static Request kept(Tx tx, UUID id) {
        return RequestTable.ROWS.find(tx, id).orElseThrow(() -> Problem.notFound("This request is no longer kept."));
    }

    /** Throws {@link Problem} if it does not count. */
    public static void countClick(Tx tx, SlackEvent.Clicked click, Operator operator) {
        Request request = kept(tx, click.actionId());
        if (request.terms().demand().dashboardOnly())
            throw new Problem(403, "dashboard_only", "This request must be decided on the dashboard.");
        var vote = new Vote(
                click.approves() ? Verdict.APPROVE : Verdict.DENY,
                operator.name(),
                operator.groups(),
                tx.now(),
                click.content().reason());
        save(tx, request.count(vote, click.content().paramsHash(), tx.moment()));
    }

    private static Request save(Tx tx, Request.Counted counted) {
        Request after = RequestTable.save(tx, counted.step());
        Request.Refusal refusal = counted.refusal();
        if (refusal != null) throw explain(refusal, after);
        return after;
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
            case OWN_AGENT -> "You own this agent, so someone else must approve this request.";
            case NOT_AN_APPROVER ->
                "Only members of "
                        + request.terms().demand().approvers().stream()
                                .map(Quorum::group)
                                .collect(joining(" or "))
                        + " may approve this request.";
        };
        boolean forbidden = refusal == Request.Refusal.NOT_AN_APPROVER || refusal == Request.Refusal.OWN_AGENT;
        return new Problem(forbidden ? 403 : 409, refusal.word(), detail);
    }
}
