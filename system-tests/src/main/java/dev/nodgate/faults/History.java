package dev.nodgate.faults;

import dev.nodgate.events.Status;
import java.util.Queue;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** What the clients asked for and were told. */
final class History {
    enum Step {
        ASK,
        READ,
        CLAIM,
        TAMPERED_CLAIM
    }

    /** The times are {@link System#nanoTime}'s. */
    record Told(
            Step step,
            @Nullable String key,
            UUID id,
            Status status,
            boolean proceed,
            boolean replayed,
            long sentAt,
            long heardAt) {}

    record Decision(UUID id, Status outcome) {}

    final Queue<Told> told = new ConcurrentLinkedQueue<>();
    final Set<Decision> sent = ConcurrentHashMap.newKeySet();
    final Set<Decision> acknowledged = ConcurrentHashMap.newKeySet();
}
