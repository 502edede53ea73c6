package dev.nodgate.dashboard.queue;

import dev.nodgate.events.Topic;
import dev.nodgate.kit.messaging.Tail;
import io.quarkus.runtime.StartupEvent;
import io.smallrye.mutiny.Multi;
import io.smallrye.mutiny.operators.multi.processors.BroadcastProcessor;
import jakarta.enterprise.event.Observes;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.time.Duration;

/** Tells open pages that the queue has changed. They then read it afresh, so a missed event loses nothing. */
@Path("/changes")
public class QueueChanges {
    /** Keeps proxies from closing the stream, and repairs a page if Kafka is away. */
    private static final Duration HEARTBEAT = Duration.ofSeconds(10);

    private static final String CHANGED = "changed";

    private final BroadcastProcessor<String> changes = BroadcastProcessor.create();

    void start(@Observes StartupEvent event, Tail tail) {
        tail.follow(Topic.DECISIONS, () -> changes.onNext(CHANGED), delivery -> changes.onNext(CHANGED));
    }

    @GET
    @Produces(MediaType.SERVER_SENT_EVENTS)
    @io.smallrye.common.annotation.Blocking
    public Multi<String> stream() {
        Multi<String> heartbeat =
                Multi.createFrom().ticks().every(HEARTBEAT).onOverflow().drop().map(tick -> CHANGED);
        return Multi.createBy().merging().streams(changes.onOverflow().dropPreviousItems(), heartbeat);
    }
}
