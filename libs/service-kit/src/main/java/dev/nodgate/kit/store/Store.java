package dev.nodgate.kit.store;

import dev.nodgate.events.Event;
import dev.nodgate.kit.Background;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;

/** The only way to write. A future completes once its write is on disk, or fails within five seconds. */
@Singleton
public class Store {
    private final GroupCommit changes;
    private final GroupCommit appends;

    Store(Database database, OutboxSignal signal, Background background) {
        changes = new GroupCommit(database, signal);
        appends = new GroupCommit(database, signal);
        background.repeat("commit-changes", Duration.ZERO, changes::commitNextGroup);
        background.repeat("commit-appends", Duration.ZERO, appends::commitNextGroup);
        background.repeat("commit-deadlines", Duration.ofMillis(250), () -> {
            changes.failOverdue();
            appends.failOverdue();
        });
    }

    /**
     * Reads and changes state, with no other change running on any replica. The work may run more than once, so it
     * must have no effect outside the transaction. Throwing a {@link Problem} is an answer, and keeps what the work
     * wrote; any other exception undoes it.
     */
    public <T> CompletableFuture<T> change(Function<Tx, T> work) {
        return changes.submit(group -> work.apply(group.exclusively()));
    }

    public <T> T changeAndWait(Function<Tx, T> work) {
        try {
            return change(work).join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    /** Records an event that depends on no stored state, so it waits for no lock; then gives {@code answer}. */
    public <T> CompletableFuture<T> append(Event event, T answer) {
        Outgoing outgoing = Outgoing.of(event);
        return appends.submit(group -> {
            group.append(outgoing);
            return answer;
        });
    }
}
