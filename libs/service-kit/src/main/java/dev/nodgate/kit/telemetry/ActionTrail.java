package dev.nodgate.kit.telemetry;

import dev.nodgate.events.ActionEvent;
import dev.nodgate.events.Event;
import dev.nodgate.kit.store.CommitListener;
import jakarta.inject.Singleton;
import org.jboss.logging.Logger;
import org.jboss.logging.MDC;

/** Logs and traces each step of a request that goes to people. Automatic verdicts are too many, and nothing that an agent wrote is logged. */
@Singleton
class ActionTrail implements CommitListener {
    private static final Logger LOG = Logger.getLogger(ActionTrail.class);
    private static final String FIELD = "action_id";

    private final Traces traces;

    ActionTrail(Traces traces) {
        this.traces = traces;
    }

    @Override
    public void committed(Event event) {
        if (!(event instanceof ActionEvent step) || !(step.topic().isAwaited() || step instanceof ActionEvent.Claimed))
            return;
        traces.published(step);
        MDC.put(FIELD, step.key());
        LOG.info(step.type() + " " + step.key());
        MDC.remove(FIELD);
    }
}
