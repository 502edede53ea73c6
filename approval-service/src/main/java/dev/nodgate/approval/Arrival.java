package dev.nodgate.approval;

import com.google.common.collect.Comparators;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.nodgate.events.Event;
import dev.nodgate.events.Ids;
import dev.nodgate.kit.http.Problem;
import dev.nodgate.kit.store.CommitListener;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;

/** An agent hears "pending" a moment before its request or plan arrives here, and may hand the id on at once. */
@Singleton
public class Arrival implements CommitListener {
    private static final Duration LATEST = Duration.ofSeconds(3);

    /** Another replica may be the one that stores it. */
    private static final Duration CHECK = Duration.ofMillis(50);

    private final Map<String, Semaphore> awaited = new ConcurrentHashMap<>();

    public <T> T await(UUID id, String noun, Supplier<Optional<T>> find) {
        Instant giveUpAt = Comparators.min(Ids.timeOf(id), Instant.now()).plus(LATEST);
        Semaphore stored = awaited.computeIfAbsent(id.toString(), key -> new Semaphore(0));
        try {
            Optional<T> found = find.get();
            while (found.isEmpty() && Instant.now().isBefore(giveUpAt)) {
                boolean unused = Uninterruptibles.tryAcquireUninterruptibly(stored, CHECK);
                found = find.get();
            }
            return found.orElseThrow(
                    () -> Problem.notFound("No " + noun + " has this id. Each is kept for a week after it ends."));
        } finally {
            awaited.remove(id.toString());
        }
    }

    @Override
    public void committed(Event event) {
        Semaphore stored = awaited.get(event.key());
        if (stored != null) stored.release();
    }
}
