package dev.nodgate.events;

import java.util.List;

/** Everything that governs agents, as of one version. */
public record AuthoritySnapshot(
        long version,
        List<PolicyText> policies,
        List<Switch.State> switches,
        List<Manifest> manifests,
        boolean sharedToken,
        List<AgentKey> keys,
        List<Grant> grants,
        List<Freeze> freezes) {
    public record PolicyText(String name, int version, String source) {}
}
