package dev.nodgate.kit.store;

import dev.nodgate.events.Event;
import dev.nodgate.events.Topic;
import dev.nodgate.events.json.Wire;

/** An event, ready for the outbox. */
record Outgoing(Event event, byte[] json) {
    private static final int MAX_BYTES = Topic.MAX_RECORD_BYTES - (1 << 20);

    static Outgoing of(Event event) {
        byte[] json = Wire.bytes(event);
        if (json.length > MAX_BYTES) throw new EventTooLarge();
        return new Outgoing(event, json);
    }
}
