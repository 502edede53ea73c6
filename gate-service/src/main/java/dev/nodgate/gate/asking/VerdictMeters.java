package dev.nodgate.gate.asking;

import dev.nodgate.events.Status;
import dev.nodgate.events.Tier;
import dev.nodgate.gate.actions.Answer;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;

/** Counts and times first verdicts, by tier and status. */
final class VerdictMeters {
    private static final Duration[] BUCKETS = LongStream.of(1, 2, 5, 10, 25, 50, 100, 250, 1000, 5000)
            .mapToObj(Duration::ofMillis)
            .toArray(Duration[]::new);

    private record Labels(Tier tier, Status status) {}

    private final MeterRegistry registry;
    private final ConcurrentMap<Labels, Timer> timers = new ConcurrentHashMap<>();

    VerdictMeters(MeterRegistry registry) {
        this.registry = registry;
    }

    void record(Answer answer, long nanos) {
        if (answer.replayed() != null) return;
        timers.computeIfAbsent(new Labels(answer.tier(), answer.status()), this::register)
                .record(nanos, TimeUnit.NANOSECONDS);
    }

    private Timer register(Labels labels) {
        return Timer.builder("nodgate.gate.verdicts")
                .tags("tier", labels.tier().word(), "status", labels.status().word())
                .serviceLevelObjectives(BUCKETS)
                .register(registry);
    }
}
