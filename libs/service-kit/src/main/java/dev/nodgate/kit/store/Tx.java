package dev.nodgate.kit.store;

import dev.nodgate.events.Event;
import dev.nodgate.events.Ids;
import dev.nodgate.events.Moment;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** One change's view of the transaction that it shares with others. */
public final class Tx {
    private final Handle sql;
    private final Moment moment;
    private final OutboxRows outbox;
    private final DeferredWrites deferred = new DeferredWrites();
    private final Map<Object, Object> shared = new HashMap<>();
    private final List<Runnable> lastSteps = new ArrayList<>();

    Tx(Handle sql, Instant now, OutboxRows outbox) {
        this.sql = sql;
        this.moment = new Moment(now, Ids::next);
        this.outbox = outbox;
    }

    /** It sees every write so far, deferred ones too. */
    public Handle sql() {
        deferred.send(sql);
        return sql;
    }

    /** For reading rows that no deferred write has touched, which lets those go on gathering. */
    public Handle untouched() {
        return sql;
    }

    /** A write of exactly one row. Like ones in a row travel together. */
    public void defer(String statement, @Nullable Object... arguments) {
        deferred.add(statement, arguments);
    }

    /** What this transaction's changes share under {@code owner}, made when first asked for. */
    @SuppressWarnings("unchecked") // Each owner stores one type.
    public <T> T shared(Object owner, Supplier<T> make) {
        return (T) shared.computeIfAbsent(owner, key -> make.get());
    }

    public void beforeCommit(Runnable step) {
        lastSteps.add(step);
    }

    /** By the database's clock, so that every replica agrees on deadlines. */
    public Instant now() {
        return moment.now();
    }

    public Moment moment() {
        return moment;
    }

    public void publish(Event event) {
        outbox.add(Outgoing.of(event));
    }

    void finish() {
        lastSteps.forEach(Runnable::run);
        deferred.send(sql);
    }
}
