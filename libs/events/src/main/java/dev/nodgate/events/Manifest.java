package dev.nodgate.events;

import java.time.Instant;
import java.util.UUID;

/** The latest scope manifest of one agent in one worktree. It still counts once it has ended: writes there then ask. */
public record Manifest(UUID id, String agent, Bounds bounds, Instant expiresAt, boolean revoked) {
    public boolean isLive(Instant now) {
        return !revoked && now.isBefore(expiresAt);
    }

    public Manifest asRevoked() {
        return new Manifest(id, agent, bounds, expiresAt, true);
    }
}
