package dev.nodgate.approval.requests;

import com.google.common.collect.Maps;
import dev.nodgate.events.ActionEvent;
import dev.nodgate.events.Event;
import dev.nodgate.events.Ids;
import dev.nodgate.events.Status;
import dev.nodgate.kit.store.CommitListener;
import dev.nodgate.kit.store.Database;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.LongStream;

/** How much waits for people, and how long they take. */
@Singleton
public class QueueMeters implements CommitListener {
    private static final Duration[] BUCKETS = LongStream.of(5, 15, 30, 60, 120, 300, 600, 1800, 3600)
            .mapToObj(Duration::ofSeconds)
            .toArray(Duration[]::new);

    private final Map<Status, Timer> endings;
    private final Database database;
    private volatile long pending;
    private volatile Optional<UUID> oldest = Optional.empty();

    QueueMeters(MeterRegistry meters, Database database) {
        this.database = database;
        endings = Maps.toMap(
                List.of(Status.APPROVED, Status.DENIED, Status.EXPIRED, Status.WITHDRAWN),
                outcome -> Timer.builder("nodgate.approval.decisions")
                        .tag("outcome", outcome.word())
                        .serviceLevelObjectives(BUCKETS)
                        .register(meters));
        meters.gauge("nodgate.approval.pending.requests", this, own -> own.pending);
        meters.gauge("nodgate.approval.oldest.pending.seconds", this, QueueMeters::oldestSeconds);
    }

    /** Not on each scrape, which must answer while the database is down. */
    public void refresh() {
        pending = database.read(RequestTable::countPending);
        oldest = pending == 0 ? Optional.empty() : database.read(RequestTable::oldestPending);
    }

    @Override
    public void committed(Event event) {
        if (!(event instanceof ActionEvent.Decided decided) || decided.overtook() != null) return;
        Timer timer = endings.get(decided.outcome());
        if (timer != null) timer.record(Duration.between(Ids.timeOf(decided.actionId()), decided.at()));
    }

    private double oldestSeconds() {
        return oldest.map(id -> Duration.between(Ids.timeOf(id), Instant.now()).toSeconds())
                .orElse(0L);
    }
}
