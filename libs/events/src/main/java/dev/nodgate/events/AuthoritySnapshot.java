package dev.nodgate.events;

import java.util.List;

/** Everything that governs agents, as of one version. */
public record AuthoritySnapshot(long version, List<PolicyText> policies) {
    public record PolicyText(String name, int version, String source) {}
}
