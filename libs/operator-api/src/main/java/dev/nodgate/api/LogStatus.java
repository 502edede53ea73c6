package dev.nodgate.api;

import dev.nodgate.evidence.notes.Checkpoint;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The state of the log's evidence.
 *
 * @param refusal why the service will not sign, if it will not
 * @param holes how many times records went missing from a topic
 */
public record LogStatus(
        @Nullable Checkpoint checkpoint,
        @Nullable Instant signedAt,
        @Nullable String key,
        @Nullable String refusal,
        @Nullable Verification verification,
        boolean verifying,
        long holes) {
    /** A reading of the whole log. With no failure, it passed. */
    public record Verification(
            Instant at, long entries, @Nullable String failure) {}
}
