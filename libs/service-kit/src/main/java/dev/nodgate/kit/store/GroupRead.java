package dev.nodgate.kit.store;

import dev.nodgate.kit.Background;
import dev.nodgate.kit.http.Problem;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/** Callers that wait together share one reading, which begins after each of them asked. */
public final class GroupRead<K, V> {
    private static final int MAX_WAITING = 20_000;
    private static final int MAX_GROUP = 500;

    /** Leaves time to answer within the promised five seconds. */
    private static final Duration PATIENCE = Duration.ofSeconds(4);

    public interface Reading<K, V> {
        /** A key that has no value is left out. */
        Map<K, V> of(Set<K> keys) throws InterruptedException;
    }

    private record Asked<K, V>(K key, CompletableFuture<Optional<V>> value) {}

    private final BlockingQueue<Asked<K, V>> waiting = new LinkedBlockingQueue<>(MAX_WAITING);
    private final Reading<K, V> reading;

    public GroupRead(String name, Background background, Reading<K, V> reading) {
        this.reading = reading;
        background.repeat(name, Duration.ZERO, this::answerWaiting);
    }

    public CompletableFuture<Optional<V>> find(K key) {
        var value = new CompletableFuture<Optional<V>>();
        if (!waiting.offer(new Asked<>(key, value))) value.completeExceptionally(Problem.overloaded());
        return value.orTimeout(PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
    }

    private void answerWaiting() throws InterruptedException {
        var group = new ArrayList<>(List.of(waiting.take()));
        waiting.drainTo(group, MAX_GROUP - 1);
        try {
            Map<K, V> values = reading.of(group.stream().map(Asked::key).collect(Collectors.toSet()));
            group.forEach(asked -> asked.value().complete(Optional.ofNullable(values.get(asked.key()))));
        } catch (RuntimeException e) {
            group.forEach(asked -> asked.value().completeExceptionally(e));
        }
    }
}
