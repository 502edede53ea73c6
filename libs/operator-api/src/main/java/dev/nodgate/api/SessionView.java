package dev.nodgate.api;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.nodgate.events.Worded;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** An agent's session. Its scopes are its own claim, and grant nothing. */
public record SessionView(
        UUID id,
        State status,
        String agent,
        String kind,
        @Nullable String worktree,
        List<String> scopes,
        Instant openedAt,
        Instant lastSeen) {
    public enum State implements Worded {
        ACTIVE,
        STALE,
        CLOSED;

        /** Repeated here because the OpenAPI scanner does not see inherited methods. */
        @JsonValue
        @Override
        public String word() {
            return Worded.super.word();
        }
    }
}
