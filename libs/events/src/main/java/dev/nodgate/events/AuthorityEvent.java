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

    sealed interface OfKeys extends AuthorityEvent {}

    @JsonTypeName("key.issued")
    record KeyIssued(
            UUID id,
            Instant at,
            long authorityVersion,
            UUID keyId,
            String name,
            List<String> agents,
            String owner,
            String operator,
            Digest content)
            implements OfKeys {
        public AgentKey agentKey() {
            return new AgentKey(keyId, agents, owner, content.digest(), null);
        }
    }

    @JsonTypeName("key.rotated")
    record KeyRotated(
            UUID id,
            Instant at,
            long authorityVersion,
            UUID keyId,
            String name,
            Instant oldWorksUntil,
            String operator,
            Digest content)
            implements OfKeys {}

    @JsonTypeName("key.revoked")
    record KeyRevoked(UUID id, Instant at, long authorityVersion, UUID keyId, String name, String operator)
            implements OfKeys {}

    @JsonTypeName("shared_token.set")
    record SharedTokenSet(UUID id, Instant at, long authorityVersion, boolean enabled, String operator)
            implements OfKeys {}

    sealed interface OfGrants extends AuthorityEvent {
        UUID grantId();
    }

    @JsonTypeName("grant.issued")
    record GrantIssued(
            UUID id,
            Instant at,
            long authorityVersion,
            UUID grantId,
            String agent,
            String tool,
            String operator,
            Instant expiresAt,
            @Nullable Integer maxUses,
            @Nullable UUID draftedFrom,
            Condition content)
            implements OfGrants {
        public Grant grant() {
            return new Grant(grantId, agent, tool, content.condition(), operator, at, expiresAt, maxUses);
        }
    }

    @JsonTypeName("grant.revoked")
    record GrantRevoked(
            UUID id, Instant at, long authorityVersion, UUID grantId, String agent, String tool, String operator)
            implements OfGrants {}

    sealed interface OfFreezes extends AuthorityEvent {
        String agent();
    }

    @JsonTypeName("freeze.set")
    record Frozen(UUID id, Instant at, long authorityVersion, String agent, String operator, PlanEvent.Reason content)
            implements OfFreezes {
        public Freeze freeze() {
            return new Freeze(agent, content.reason(), operator, at, false);
        }
    }

    @JsonTypeName("freeze.lifted")
    record Unfrozen(UUID id, Instant at, long authorityVersion, String agent, String operator) implements OfFreezes {}

    record Source(String source) {}

    record Digest(String digest) {}

    record Condition(String condition) {}
}
