package dev.nodgate.api;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.nodgate.events.Worded;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One notification, to one place.
 *
 * @param about the request or plan, if it is about one
 * @param error why the latest attempt failed
 */
public record DeliveryView(
        UUID id,
        State status,
        String medium,
        String address,
        String kind,
        @Nullable UUID about,
        int attempts,
        Instant createdAt,
        @Nullable Instant nextAttemptAt,
        @Nullable String error) {
    public enum State implements Worded {
        PENDING,
        RETRYING,
        SENT,
        DIGESTED,
        SKIPPED,
        FAILED;

        /** Repeated here because the OpenAPI scanner does not see inherited methods. */
        @JsonValue
        @Override
        public String word() {
            return Worded.super.word();
        }
    }
}
