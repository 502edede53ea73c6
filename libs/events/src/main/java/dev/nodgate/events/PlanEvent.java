package dev.nodgate.events;

import com.fasterxml.jackson.annotation.JsonTypeName;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A step in the life of a plan. */
public sealed interface PlanEvent extends Event {
    UUID planId();

    @Override
    default String key() {
        return planId().toString();
    }

    @Override
    default Topic topic() {
        return this instanceof Submitted ? Topic.REQUESTS : Topic.DECISIONS;
    }

    @JsonTypeName("plan.submitted")
    record Submitted(UUID id, Instant at, UUID planId, String agent, Instant expiresAt, Brief content)
            implements PlanEvent {}

    @JsonTypeName("plan.queued")
    record Queued(UUID id, Instant at, UUID planId, String agent, Instant expiresAt, Brief content)
            implements PlanEvent {}

    /**
     * With no operator, it expired.
     *
     * @param authorityVersion for an approval, the version that holds its manifest
     */
    @JsonTypeName("plan.decided")
    record Decided(
            UUID id,
            Instant at,
            UUID planId,
            String agent,
            Status outcome,
            @Nullable String operator,
            @Nullable List<String> groups,
            @Nullable UUID manifestId,
            @Nullable Long authorityVersion,
            Reason content)
            implements PlanEvent {}

    record Reason(String reason) {}
}
