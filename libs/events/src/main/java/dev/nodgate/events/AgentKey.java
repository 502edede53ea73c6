package dev.nodgate.events;

import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A credential that speaks for some agents. Only digests of its token are kept.
 *
 * @param agents names, in which a star stands for any run of characters
 */
public record AgentKey(
        UUID id,
        List<String> agents,
        String owner,
        String digest,
        @Nullable Retiring previous) {
    /** The token before the last rotation. */
    public record Retiring(String digest, Instant worksUntil) {}

    public AgentKey rotated(String newDigest, Instant oldWorksUntil) {
        return new AgentKey(id, agents, owner, newDigest, new Retiring(digest, oldWorksUntil));
    }
}
