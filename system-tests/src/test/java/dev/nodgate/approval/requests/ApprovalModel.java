package dev.nodgate.approval.requests;

import dev.nodgate.api.Vote;
import dev.nodgate.events.ActionEvent;
import dev.nodgate.events.CallContent;
import dev.nodgate.events.Event;
import dev.nodgate.events.Freeze;
import dev.nodgate.events.Moment;
import dev.nodgate.events.Status;
import dev.nodgate.events.Step;
import dev.nodgate.policy.Demand;
import java.util.function.Consumer;

/** The approval service's real state machine for one request, opened up for the simulation. */
public final class ApprovalModel {
    private final Consumer<Event> outbox;
    private Request request;

    public ApprovalModel(ActionEvent.Judged call, Moment moment, Consumer<Event> outbox) {
        this.outbox = outbox;
        take(Request.open(call, moment));
    }

    public String hash() {
        return request.terms().paramsHash();
    }

    public Status status() {
        return request.status();
    }

    public void receive(Event event, Moment moment) {
        if (event instanceof ActionEvent.Ended ended) take(request.adopt(ended, moment));
    }

    public void sweep(Moment moment) {
        take(request.expireIfDue(moment));
    }

    public void freeze(Moment moment) {
        take(request.freeze(new Freeze("*", "Stop.", "admin", moment.now(), false), moment));
    }

    /** Returns whether it counted. */
    public boolean vote(Vote vote, String seenHash, Moment moment) {
        return take(request.count(vote, seenHash, moment));
    }

    public boolean edit(Vote vote, String seenHash, CallContent edited, Demand demand, Moment moment) {
        var terms = new Terms("rule", edited.paramsHash(), demand, new Terms.Edit(vote.operator(), edited.params()));
        return take(request.edit(vote, seenHash, terms, edited, moment));
    }

    private boolean take(Request.Counted counted) {
        take(counted.step());
        return counted.refusal() == null;
    }

    private void take(Step<Request> step) {
        request = step.state();
        step.events().forEach(outbox);
    }
}
