package dev.nodgate.gate.waiting;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Joiner;
import com.google.common.base.Splitter;
import com.google.common.collect.Comparators;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.nodgate.events.Ids;
import dev.nodgate.events.Status;
import dev.nodgate.gate.authority.Speaker;
import dev.nodgate.kit.Background;
import dev.nodgate.kit.http.Problem;
import dev.nodgate.kit.store.Database;
import dev.nodgate.kit.store.GroupRead;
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
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.postgresql.PGConnection;
import org.postgresql.PGNotification;

/** Agents that wait for a decision. A waiter costs no thread and no query of its own; commits wake it. */
public abstract class Waiters<A extends Waiters.Awaited> {
    /** Covers a notification that was lost with its connection. */
    private static final Duration SWEEP = Duration.ofSeconds(2);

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
    private final String table;
    private final Database database;
    private final Background background;
    private final GroupRead<UUID, A> firstReads;

    protected Waiters(String table, Database database, Background background) {
        this.table = table;
        this.database = database;
        this.background = background;
        firstReads = new GroupRead<>(table + "-read", background, ids -> Maps.uniqueIndex(read(ids, ""), Awaited::id));
    }

    /** Carries the id of each one that stops waiting to every replica, at commit. */
    private static String channelOf(String table) {
        return "gate_" + table;
    }

    /** Wakes whoever waits for it, on every replica. */
    public static void wakeAtCommit(Tx tx, String table, UUID id) {
        String channel = channelOf(table);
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

    protected abstract List<A> select(Handle sql, String condition, Object... arguments);

    public void start(MeterRegistry meters) {
        meters.gauge("nodgate.gate.awaited." + table, waiting, Map::size);
        background.repeat(table + "-listen", Duration.ZERO, this::listen);
        background.repeat(table + "-sweep", SWEEP, () -> wake(waiting.keySet()));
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
        var unusedRead = find(id, speaker).whenComplete((found, failure) -> {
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
    private CompletableFuture<A> find(UUID id, Speaker speaker) {
        return firstReads
                .find(id)
                .thenApply(found ->
                        found.filter(own -> speaker.speaksFor(own.agent())).orElseThrow(this::unknown));
    }

    private List<A> read(Collection<UUID> ids, String also) {
        return database.read(sql -> select(sql, "id = any (?)" + also, (Object) ids.toArray(UUID[]::new)));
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
            sql.execute("listen " + channelOf(table));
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
        for (A answer : read(ids, " and status <> 'pending'")) {
            for (Waiter<A> waiter : waiting.getOrDefault(answer.id(), List.of())) {
                if (waiter.speaker().speaksFor(answer.agent())) waiter.answer().complete(answer);
            }
        }
    }
}
