package dev.nodgate.gate.actions;

import dev.nodgate.events.ActionEvent;
import dev.nodgate.events.Event;
import dev.nodgate.events.Moment;
import dev.nodgate.events.Status;
import dev.nodgate.events.Step;
import java.time.Duration;
import java.util.function.Consumer;

/** The gate's real state machine for one action, opened up for the simulation. */
public final class GateModel {
    private final Consumer<Event> outbox;
    private Action action;

    public GateModel(ActionEvent.Judged call, Consumer<Event> outbox) {
        this.outbox = outbox;
        var why = new Grounding(call.tier(), call.rule(), call.content().paramsHash(), null, null);
        action = new Action(
                call.actionId(),
                call.agent(),
                call.agent(),
                call.tool(),
                call.content().acceptsEdits(),
                why,
                Status.PENDING,
                call.expiresAt(),
                null);
    }

    public Answer answer() {
        return Answer.about(action);
    }

    public void receive(Event event, Moment moment) {
        if (event instanceof ActionEvent.Decided decided) take(action.adopt(decided, Duration.ofMinutes(5), moment));
    }

    public void sweep(Moment moment) {
        take(action.expireIfDue(moment));
    }

    public void withdraw(Moment moment) {
        take(action.withdraw(moment));
    }

    /** Returns whether it says to proceed. */
    public boolean claim(String agent, String hash, boolean frozen, Moment moment) {
        Action.Claim claim = action.claim(
                agent,
                hash.equals(action.why().paramsHash()),
                frozen ? Action.Obstacle.FREEZE : Action.Obstacle.NONE,
                moment);
        take(claim.step());
        return claim.refusal() == null;
    }

    private void take(Step<Action> step) {
        action = step.state();
        step.events().forEach(outbox);
    }
}
