package dev.nodgate.events;

import java.time.Instant;
import java.util.UUID;
import java.util.function.Supplier;

/** The time and fresh event ids, passed in so that state machines stay pure. */
public record Moment(Instant now, Supplier<UUID> ids) {
    public UUID newId() {
        return ids.get();
    }
}
