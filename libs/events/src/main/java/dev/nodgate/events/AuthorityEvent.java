package dev.nodgate.events;

import com.fasterxml.jackson.annotation.JsonTypeName;
import java.time.Instant;
import java.util.UUID;

/** A change to what governs agents. Versions count up from 1 with no gaps. */
public sealed interface AuthorityEvent extends Event {
    long authorityVersion();

    @Override
    default Topic topic() {
        return Topic.AUTHORITY;
    }

    @Override
    default String key() {
        return "authority";
    }

    @JsonTypeName("policy.applied")
    record PolicyApplied(
            UUID id, Instant at, long authorityVersion, String policy, int version, String operator, Source content)
            implements AuthorityEvent {}

    @JsonTypeName("policy.deleted")
    record PolicyDeleted(UUID id, Instant at, long authorityVersion, String policy, String operator)
            implements AuthorityEvent {}

    record Source(String source) {}
}
