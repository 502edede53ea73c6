package dev.nodgate.gate.authority;

import dev.nodgate.kit.Background;
import dev.nodgate.kit.http.Problem;
import dev.nodgate.kit.store.Database;
import dev.nodgate.kit.store.Tx;
import dev.nodgate.policy.Rulebook;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/**
 * Closes the gap after a plan. Storing a plan's approval raises a required version, and a call that a manifest could
 * bear on waits here for a reading of it. Calls that wait together share one reading.
 */
@Singleton
public class Freshness {
    private static final Duration PATIENCE = Duration.ofSeconds(4);
    private static final int MAX_WAITING = 20_000;

    private final BlockingQueue<CompletableFuture<Rulebook>> waiting = new LinkedBlockingQueue<>(MAX_WAITING);
    private final Authority authority;
    private final Database database;

    Freshness(Authority authority, Database database, Background background) {
        this.authority = authority;
        this.database = database;
        background.repeat("freshness", Duration.ZERO, this::answerWaiting);
    }

    public static void require(Tx tx, long version) {
        tx.sql().execute("update required_authority set version = greatest(version, ?)", version);
    }

    /** A rulebook that holds every manifest whose plan any agent has been told is approved. */
    public CompletableFuture<Rulebook> confirmed() {
        var rulebook = new CompletableFuture<Rulebook>();
        if (!waiting.offer(rulebook)) throw Problem.overloaded();
        return rulebook.orTimeout(PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
    }

    private void answerWaiting() throws InterruptedException {
        var group = new ArrayList<>(List.of(waiting.take()));
        waiting.drainTo(group);
        try {
            Rulebook rulebook =
                    authority.atLeast(database.read(sql -> sql.select("select version from required_authority")
                            .mapTo(long.class)
                            .one()));
            group.forEach(waiter -> waiter.complete(rulebook));
        } catch (RuntimeException e) {
            group.forEach(waiter -> waiter.completeExceptionally(e));
        }
    }
}
