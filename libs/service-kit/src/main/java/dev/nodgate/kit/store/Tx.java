package dev.nodgate.kit.store;

import dev.nodgate.events.Event;
import dev.nodgate.events.Ids;
import dev.nodgate.events.Moment;
import java.time.Instant;
import org.jdbi.v3.core.Handle;

/** One change's view of the transaction that it shares with others. */
public final class Tx {
    private final Handle sql;
    private final Moment moment;
    private final OutboxRows outbox;

    Tx(Handle sql, Instant now, OutboxRows outbox) {
        this.sql = sql;
        this.moment = new Moment(now, Ids::next);
        this.outbox = outbox;
    }

    public Handle sql() {
        return sql;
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
}
