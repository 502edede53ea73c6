package dev.nodgate.kit.store;

/** An event that Kafka would refuse. It is stopped before the outbox, where it would block all that follow. */
public final class EventTooLarge extends RuntimeException {
    EventTooLarge() {
        super("With its secrets masked, the call is too large to record.");
    }
}
