package dev.nodgate.kit.store;

import com.google.common.collect.Iterables;
import dev.nodgate.kit.http.Problem;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** A queue of writes with one writer. All that wait share one transaction, and so one fsync. */
final class GroupCommit {
    private static final int MAX_WAITING = 20_000;
    private static final int MAX_GROUP = 256;

    /** Leaves time to answer within the promised five seconds. */
    private static final Duration PATIENCE = Duration.ofSeconds(4);

    /** The transaction that a group is in. */
    final class Group {
        private final Handle sql;
        private final OutboxRows outbox = new OutboxRows();
        private @Nullable Tx locked;

        private Group(Handle sql) {
            this.sql = sql;
        }

        void append(Outgoing outgoing) {
            outbox.add(outgoing);
        }

        Tx exclusively() {
            if (locked == null) {
                sql.begin();
                Tx tx = new Tx(sql, Database.lock(sql, "change"), outbox);
                lineage.settle(tx);
                locked = tx;
            }
            return locked;
        }
    }

    private record Write<T>(
            Consumer<Group> preparation, Function<Group, T> work, CompletableFuture<T> result, long queuedAt) {
        /** Returns what tells the writer, once the transaction has committed. */
        Runnable run(Group group) {
            try {
                T value = work.apply(group);
                return () -> result.complete(value);
            } catch (Problem refusal) {
                return () -> result.completeExceptionally(refusal);
            }
        }
    }

    private final BlockingQueue<Write<?>> waiting = new LinkedBlockingQueue<>(MAX_WAITING);
    private final Database database;
    private final OutboxSignal signal;
    private final Lineage lineage;
    private final List<CommitListener> listeners;
    private volatile List<Write<?>> running = List.of();

    GroupCommit(Database database, OutboxSignal signal, Lineage lineage, List<CommitListener> listeners) {
        this.lineage = lineage;
        this.listeners = listeners;
        this.database = database;
        this.signal = signal;
    }

    <T> CompletableFuture<T> submit(Consumer<Group> preparation, Function<Group, T> work) {
        var write = new Write<>(preparation, work, new CompletableFuture<T>(), System.nanoTime());
        if (!waiting.offer(write)) write.result().completeExceptionally(Problem.overloaded());
        return write.result();
    }

    void commitNextGroup() throws InterruptedException {
        var group = new ArrayList<Write<?>>();
        group.add(waiting.take());
        waiting.drainTo(group, MAX_GROUP - 1);
        running = group;
        try {
            commit(group);
        } catch (RuntimeException e) {
            // No connection, or a commit whose fate is unknown. Trying again could apply it twice.
            group.forEach(write -> write.result().completeExceptionally(e));
            throw e;
        } finally {
            running = List.of();
        }
    }

    private void commit(List<Write<?>> writes) {
        Exception failure = tryTogether(writes);
        if (failure == null) return;
        if (writes.size() == 1) writes.get(0).result().completeExceptionally(failure);
        else writes.forEach(write -> commit(List.of(write)));
    }

    /** Returns the failure for which the transaction was rolled back, if any. */
    private @Nullable Exception tryTogether(List<Write<?>> writes) {
        try (Handle sql = database.open()) {
            var group = new Group(sql);
            var answers = new ArrayList<Runnable>(writes.size());
            try {
                for (Write<?> write : writes) write.preparation().accept(group);
                for (Write<?> write : writes) {
                    if (!write.result().isDone()) answers.add(write.run(group));
                }
                if (group.locked != null) group.locked.finish();
                group.outbox.insert(sql);
            } catch (RuntimeException e) {
                // Appends need no transaction, which saves a round trip; but then they may have been stored.
                if (!sql.isInTransaction()) throw e;
                sql.rollback();
                return e;
            }
            if (sql.isInTransaction()) sql.commit();
            group.outbox.announceTo(signal);
            answers.forEach(Runnable::run);
            for (CommitListener listener : listeners) group.outbox.forEach(listener::committed);
            return null;
        }
    }

    /** Called from another thread, since the writer may be stuck on a database that does not answer. */
    void failOverdue() {
        long cutoff = System.nanoTime() - PATIENCE.toNanos();
        for (Write<?> write : Iterables.concat(running, waiting)) {
            if (write.queuedAt() - cutoff > 0) return;
            write.result().completeExceptionally(Problem.unavailable("The database did not answer in time."));
        }
    }
}
