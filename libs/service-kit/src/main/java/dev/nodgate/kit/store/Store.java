package dev.nodgate.kit.store;

import dev.nodgate.events.Event;
import dev.nodgate.kit.Background;
import dev.nodgate.kit.http.Problem;
import io.quarkus.arc.All;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jdbi.v3.core.Handle;

/** The only way to write. A future completes once its write is on disk, or fails within five seconds. */
@Singleton
public class Store {
    private static final int DRAIN_BATCH = 500;
    private static final int BULKY_BYTES = 64 << 10;

    private final Database database;
    private final Lineage lineage;
    private final GroupCommit changes;
    private final GroupCommit appends;

    /** Large events have a lane of their own, so that the usual ones never wait for megabytes to be written. */
    private final GroupCommit bulkyAppends;

    Store(
            Database database,
            OutboxSignal signal,
            Background background,
            Lineage lineage,
            @All List<CommitListener> listeners) {
        this.lineage = lineage;
        this.database = database;
        changes = new GroupCommit(database, signal, lineage, listeners);
        appends = new GroupCommit(database, signal, lineage, listeners);
        bulkyAppends = new GroupCommit(database, signal, lineage, listeners);
        background.repeat("commit-changes", Duration.ZERO, changes::commitNextGroup);
        background.repeat("commit-appends", Duration.ZERO, appends::commitNextGroup);
        background.repeat("commit-bulky-appends", Duration.ZERO, bulkyAppends::commitNextGroup);
        background.repeat("commit-deadlines", Duration.ofMillis(250), () -> {
            changes.failOverdue();
            appends.failOverdue();
            bulkyAppends.failOverdue();
        });
    }

    /**
     * Reads and changes state, with no other change running on any replica. The work may run more than once, so it
     * must have no effect outside the transaction. Throwing a {@link Problem} is an answer, and keeps what the work
     * wrote; any other exception undoes it.
     */
    public <T> CompletableFuture<T> change(Function<Tx, T> work) {
        return change(tx -> {}, work);
    }

    /** Every {@code expect} of a group runs before any of its work, so that the work can read for all of them at once. */
    public <T> CompletableFuture<T> change(Consumer<Tx> expect, Function<Tx, T> work) {
        return changes.submit(group -> expect.accept(group.exclusively()), group -> work.apply(group.exclusively()));
    }

    public <T> T changeAndWait(Function<Tx, T> work) {
        return changeAndWait(tx -> {}, work);
    }

    public <T> T changeAndWait(Consumer<Tx> expect, Function<Tx, T> work) {
        try {
            return change(expect, work).join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    /** Every change does this first. It is for a read that must not show restored state as current. */
    public void settleAnyRestore() {
        if (!database.read(lineage::isSettled)) changeAndWait(Tx::now);
    }

    /** Records an event that depends on no stored state, so it waits for no lock; then gives {@code answer}. */
    public <T> CompletableFuture<T> append(Event event, T answer) {
        Outgoing outgoing = Outgoing.of(event);
        GroupCommit lane = outgoing.json().length > BULKY_BYTES ? bulkyAppends : appends;
        return lane.submit(group -> {}, group -> {
            group.append(outgoing);
            return answer;
        });
    }

    /** Handles rows in batches until {@code find}, which takes a limit, finds none. With none, it takes no lock. */
    public <T> void drain(BiFunction<Handle, Integer, List<T>> find, BiConsumer<Tx, T> handle) {
        while (!database.read(sql -> find.apply(sql, 1)).isEmpty()) {
            changeAndWait(tx -> {
                List<T> rows = find.apply(tx.sql(), DRAIN_BATCH);
                rows.forEach(row -> handle.accept(tx, row));
                return rows.size();
            });
        }
    }
}
