package dev.nodgate.dashboard.pages;

import dev.nodgate.api.ServiceHealth;
import dev.nodgate.events.Topic;
import dev.nodgate.kit.Background;
import dev.nodgate.kit.http.Problem;
import dev.nodgate.kit.messaging.Inbox;
import dev.nodgate.kit.messaging.Tail;
import io.quarkus.runtime.ShutdownDelayInitiatedEvent;
import io.smallrye.common.annotation.Blocking;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.operators.multi.processors.BroadcastProcessor;
import io.smallrye.mutiny.operators.multi.processors.SerializedProcessor;
import jakarta.enterprise.event.Observes;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/** Tells open pages that something has changed. They then read themselves afresh, so a missed event loses nothing. */
@Path("/changes")
public class Changes {
    /** Keeps proxies from closing the stream, and lets a page notice when it has gone quiet. */
    private static final Duration HEARTBEAT = Duration.ofSeconds(10);

    private static final Duration PULSE_EVERY = Duration.ofMillis(500);
    private static final String CHANGED = "changed";

    private final SerializedProcessor<String, String> changes =
            BroadcastProcessor.<String>create().serialized();
    private final AtomicInteger listeners = new AtomicInteger();
    private List<ServiceHealth> lastPulse = List.of();
    private int repeatsOwed;

    public void start(Background background, Tail tail, Pulse pulse) {
        tail.follow(Topic.DECISIONS, Inbox.UNHURRIED, this::announce, delivery -> announce());
        // Everything else reaches the audit service, whose count of records is part of the pulse.
        background.repeat("pulse", PULSE_EVERY, () -> {
            if (listeners.get() > 0) notice(pulse.services());
        });
    }

    /** An open stream would hold the shutdown up. Pages connect again by themselves. */
    void stop(@Observes ShutdownDelayInitiatedEvent event) {
        changes.onError(Problem.unavailable("The dashboard is stopping."));
    }

    public void announce() {
        changes.onNext(CHANGED);
    }

    private void notice(List<ServiceHealth> pulse) {
        // The overview's counts follow the log by up to a second.
        if (!pulse.equals(lastPulse)) repeatsOwed = 4;
        lastPulse = pulse;
        if (repeatsOwed == 0) return;
        repeatsOwed--;
        announce();
    }

    @GET
    @Produces(MediaType.SERVER_SENT_EVENTS)
    @Blocking
    public Multi<String> stream() {
        Multi<String> heartbeat =
                Multi.createFrom().ticks().every(HEARTBEAT).onOverflow().drop().map(tick -> CHANGED);
        return Multi.createBy()
                .merging()
                .streams(Multi.createFrom().publisher(changes).onOverflow().dropPreviousItems(), heartbeat)
                .onFailure(Problem.class)
                .recoverWithCompletion()
                .onSubscription()
                .invoke(listeners::incrementAndGet)
                .onTermination()
                .invoke(listeners::decrementAndGet);
    }
}
