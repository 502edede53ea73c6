package dev.nodgate.events;

import com.fasterxml.jackson.annotation.JsonTypeName;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A step in the life of an agent's session. */
public sealed interface SessionEvent extends Event {
    UUID sessionId();

    String agent();

    String kind();

    Claims content();

    @Override
    default String key() {
        return sessionId().toString();
    }

    @Override
    default Topic topic() {
        return Topic.REQUESTS;
    }

    @JsonTypeName("session.opened")
    record Opened(UUID id, Instant at, UUID sessionId, String agent, String kind, Claims content)
            implements SessionEvent {}

    @JsonTypeName("session.seen")
    record Seen(UUID id, Instant at, UUID sessionId, String agent, String kind, Claims content)
            implements SessionEvent {}

    @JsonTypeName("session.closed")
    record Closed(UUID id, Instant at, UUID sessionId, String agent, String kind, Claims content)
            implements SessionEvent {}

    /** What the session says of itself. None of it grants anything. */
    record Claims(@Nullable String worktree, List<String> scopes) {}
}
