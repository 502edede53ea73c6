package dev.nodgate.gate.waiting;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Joiner;
import com.google.common.base.Splitter;
import com.google.common.collect.Comparators;
import com.google.common.collect.Lists;
import dev.nodgate.events.Ids;
import dev.nodgate.events.Status;
import dev.nodgate.gate.authority.Speaker;
import dev.nodgate.kit.Background;
import dev.nodgate.kit.http.Problem;
import dev.nodgate.kit.store.Database;
import dev.nodgate.kit.store.Plain;
import dev.nodgate.kit.store.Tx;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.ShutdownDelayInitiatedEvent;
import jakarta.enterprise.event.Observes;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.postgresql.PGConnection;
import org.postgresql.PGNotification;

/** Agents that wait for a decision. A waiter costs no thread and no query of its own; commits wake it. */
public abstract class Waiters<A extends Waiters.Awaited> {
    /** Covers a notification that was lost with its connection. */
    private static final Duration SWEEP = Duration.ofSeconds(2);

    private static final Duration READ_PATIENCE = Duration.ofSeconds(4);

    /** A notification holds 8,000 bytes. */
    private static final int IDS_A_NOTIFICATION = 200;

    public interface Awaited {
        UUID id();

        String agent();

        Status status();
    }

    private record Waiter<T>(CompletableFuture<T> answer, CompletableFuture<T> firstRead, Speaker speaker) {}

    private final ConcurrentMap<UUID, List<Waiter<A>>> waiting = new ConcurrentHashMap<>();
    private volatile Duration longestWait = Duration.ofDays(1);
    private final String channel;
    private final Database database;
    private final ExecutorService workers;

    /** The channel carries the id of each one whose status changes to every replica, at commit. */
    protected Waiters(String channel, Database database, ExecutorService workers) {
        this.channel = channel;
        this.database = database;
        this.workers = workers;
    }

    /** Wakes whoever waits for it, on every replica. */
    public static void wakeAtCommit(Tx tx, String channel, UUID id) {
        List<UUID> ids = tx.shared(channel, () -> {
            var gathered = new ArrayList<UUID>();
            tx.beforeCommit(() -> Lists.partition(gathered, IDS_A_NOTIFICATION)
                    .forEach(some -> Plain.rows(
                            tx.sql(),
                            row -> true,
                            "select pg_notify(?, ?)",
                            channel,
                            Joiner.on(',').join(some))));
            return gathered;
        });
        ids.add(id);
    }

    protected abstract Problem unknown();

    protected abstract Optional<A> find(Handle sql, UUID id);

    protected abstract List<A> notPending(Handle sql, Collection<UUID> ids);

    public void start(Background background, MeterRegistry meters, String noun) {
        meters.gauge("nodgate.gate.awaited." + noun, waiting, Map::size);
        background.repeat(noun + "-listen", Duration.ZERO, this::listen);
        background.repeat(noun + "-sweep", SWEEP, () -> wake(waiting.keySet()));
    }

    /** Answers as soon as it is not pending, or after {@code wait}. Cancel it when the agent hangs up. */
    public CompletableFuture<A> await(UUID id, Duration wait, Speaker speaker) {
        var answer = new CompletableFuture<A>();
        var waiter = new Waiter<>(answer, new CompletableFuture<A>(), speaker);
        // Joining before the first read leaves no gap in which a decision could be missed.
        waiting.compute(
                id,
                (key, others) -> others == null
                        ? List.of(waiter)
                        : Stream.concat(others.stream(), Stream.of(waiter)).toList());
        var unused = answer.whenComplete((result, failure) -> dropAnswered(id));
        var unusedRead = read(id, speaker).whenComplete((found, failure) -> {
            if (failure != null) answer.completeExceptionally(failure);
            else if (found.status() != Status.PENDING) answer.complete(found);
            else {
                waiter.firstRead().complete(found);
                answer.completeOnTimeout(
                        found, Comparators.min(wait, longestWait).toMillis(), TimeUnit.MILLISECONDS);
            }
        });
        return answer;
    }

    /** Tells those who wait that it is still pending, so that they ask again and reach another replica. */
    protected void stop(@Observes ShutdownDelayInitiatedEvent event) {
        longestWait = Duration.ofSeconds(1);
        waiting.values()
                .forEach(waiters -> waiters.forEach(waiter -> {
                    var unused = waiter.firstRead().thenAccept(waiter.answer()::complete);
                }));
    }

    /** To a key, another agent's does not exist. */
    private CompletableFuture<A> read(UUID id, Speaker speaker) {
        return CompletableFuture.supplyAsync(
                        () -> database.read(sql -> find(sql, id))
                                .filter(found -> speaker.speaksFor(found.agent()))
                                .orElseThrow(this::unknown),
                        workers)
                .orTimeout(READ_PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
    }

    private void dropAnswered(UUID id) {
        waiting.computeIfPresent(id, (key, all) -> {
            var others =
                    all.stream().filter(waiter -> !waiter.answer().isDone()).toList();
            return others.isEmpty() ? null : others;
        });
    }

    private void listen() throws SQLException {
        try (Handle sql = database.open()) {
            sql.execute("listen " + channel);
            PGConnection connection = sql.getConnection().unwrap(PGConnection.class);
            try {
                while (!Thread.currentThread().isInterrupted()) {
                    PGNotification[] changes = connection.getNotifications((int) SWEEP.toMillis());
                    wake(Arrays.stream(requireNonNullElse(changes, new PGNotification[0]))
                            .flatMap(change -> Splitter.on(',').splitToStream(change.getParameter()))
                            .flatMap(id -> Ids.parse(id).stream())
                            .filter(waiting::containsKey)
                            .toList());
                }
            } finally {
                // The connection goes back to the pool, where nobody would read its notifications.
                sql.execute("unlisten *");
            }
        }
    }

    private void wake(Collection<UUID> ids) {
        if (ids.isEmpty()) return;
        for (A answer : database.read(sql -> notPending(sql, ids))) {
            for (Waiter<A> waiter : waiting.getOrDefault(answer.id(), List.of())) {
                if (waiter.speaker().speaksFor(answer.agent())) waiter.answer().complete(answer);
            }
        }
    }
}
