package dev.nodgate.events;

import com.fasterxml.jackson.annotation.JsonTypeName;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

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

    @JsonTypeName("switch.set")
    record SwitchSet(
            UUID id,
            Instant at,
            long authorityVersion,
            Switch setting,
            boolean enabled,
            List<String> names,
            String operator)
            implements AuthorityEvent {
        public Switch.State state() {
            return new Switch.State(setting, enabled, names);
        }
    }

    /** It replaces the agent's earlier manifest for the same worktree. */
    @JsonTypeName("manifest.issued")
    record ManifestIssued(
            UUID id,
            Instant at,
            long authorityVersion,
            UUID manifestId,
            String agent,
            String operator,
            Instant expiresAt,
            @Nullable UUID planId,
            Bounds content)
            implements AuthorityEvent {
        public Manifest manifest() {
            return new Manifest(manifestId, agent, content, expiresAt, false);
        }
    }

    @JsonTypeName("manifest.revoked")
    record ManifestRevoked(UUID id, Instant at, long authorityVersion, UUID manifestId, String agent, String operator)
            implements AuthorityEvent {}

    record Source(String source) {}
}
