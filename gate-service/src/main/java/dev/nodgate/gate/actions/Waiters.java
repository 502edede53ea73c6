package dev.nodgate.gate.actions;

import static java.util.Objects.requireNonNullElse;

import dev.nodgate.events.Ids;
import dev.nodgate.events.Status;
import dev.nodgate.kit.Background;
import dev.nodgate.kit.store.Database;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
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
@Singleton
public class Waiters {
    /** Covers a notification that was lost with its connection. */
    private static final Duration SWEEP = Duration.ofSeconds(2);

    private static final Duration READ_PATIENCE = Duration.ofSeconds(4);

    private final ConcurrentMap<UUID, List<CompletableFuture<Answer>>> waiting = new ConcurrentHashMap<>();
    private final Database database;
    private final ExecutorService workers;

    Waiters(Database database, ExecutorService workers) {
        this.database = database;
        this.workers = workers;
    }

    void start(@Observes StartupEvent event, Background background, MeterRegistry meters) {
        meters.gauge("nodgate.gate.awaited.actions", waiting, Map::size);
        background.repeat("waiters-listen", Duration.ZERO, this::listen);
        background.repeat("waiters-sweep", SWEEP, () -> wake(waiting.keySet()));
    }

    /** Answers as soon as the action is not pending, or after {@code wait}. Cancel it when the agent hangs up. */
    public CompletableFuture<Answer> await(UUID id, Duration wait) {
        var answer = new CompletableFuture<Answer>();
        // Joining before the first read leaves no gap in which a decision could be missed.
        waiting.compute(
                id,
                (key, others) -> others == null
                        ? List.of(answer)
                        : Stream.concat(others.stream(), Stream.of(answer)).toList());
        var unused = answer.whenComplete((result, failure) -> dropAnswered(id));
        var unusedRead = read(id).whenComplete((action, failure) -> {
            if (failure != null) answer.completeExceptionally(failure);
            else if (action.status() != Status.PENDING) answer.complete(Answer.about(action));
            else answer.completeOnTimeout(Answer.about(action), wait.toMillis(), TimeUnit.MILLISECONDS);
        });
        return answer;
    }

    private CompletableFuture<Action> read(UUID id) {
        return CompletableFuture.supplyAsync(
                        () -> database.read(sql -> ActionTable.find(sql, id)).orElseThrow(ActionTable::unknown),
                        workers)
                .orTimeout(READ_PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
    }

    private void dropAnswered(UUID id) {
        waiting.computeIfPresent(id, (key, all) -> {
            var others = all.stream().filter(waiter -> !waiter.isDone()).toList();
            return others.isEmpty() ? null : others;
        });
    }

    private void listen() throws SQLException {
        try (Handle sql = database.open()) {
            sql.execute("listen " + ActionTable.CHANNEL);
            PGConnection connection = sql.getConnection().unwrap(PGConnection.class);
            try {
                while (!Thread.currentThread().isInterrupted()) {
                    PGNotification[] changes = connection.getNotifications((int) SWEEP.toMillis());
                    wake(Arrays.stream(requireNonNullElse(changes, new PGNotification[0]))
                            .flatMap(change -> Ids.parse(change.getParameter()).stream())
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
        for (Action action : database.read(sql -> ActionTable.notPending(sql, ids))) {
            Answer answer = Answer.about(action);
            waiting.getOrDefault(action.id(), List.of()).forEach(waiter -> waiter.complete(answer));
        }
    }
}
