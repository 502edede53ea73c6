package dev.nodgate.notify.delivery;

import dev.nodgate.events.Ids;
import dev.nodgate.events.Worded;
import dev.nodgate.events.json.Wire;
import dev.nodgate.notify.subjects.Subject;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One thing to tell one place. Its words are made when it is sent, from its subject as that then stands.
 *
 * @param payload a webhook's body, a private reply, or the {@link Posted} message that it belongs with
 */
public record Notice(
        UUID id, Lane lane, Kind kind, @Nullable UUID subjectId, byte[] payload, int attempts, Instant createdAt) {
    public enum Kind implements Worded {
        ANNOUNCEMENT,
        REMINDER,
        UPDATE,
        EXPLANATION,
        EVENT,
        TEST;

        /** Whether it asks for a decision, and so is pointless once its subject has ended. */
        boolean asks() {
            return this == ANNOUNCEMENT || this == REMINDER;
        }
    }

    public static Notice of(UUID id, Lane lane, Kind kind, @Nullable UUID subjectId, byte[] payload) {
        return new Notice(id, lane, kind, subjectId, payload, 0, Instant.now());
    }

    public static Notice about(Subject subject, Lane lane, Kind kind, @Nullable Posted posted) {
        return of(Ids.next(), lane, kind, subject.id(), posted == null ? new byte[0] : Wire.bytes(posted));
    }

    public static Notice update(Subject subject, Posted posted) {
        return about(subject, Lane.of(Medium.SLACK_UPDATE), Kind.UPDATE, posted);
    }

    public Optional<Posted> posted() {
        return payload.length == 0 ? Optional.empty() : Optional.of(Wire.read(payload, Posted.class));
    }
}
