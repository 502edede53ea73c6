package dev.nodgate.events;

import java.util.List;

/** Where an agent may write in one worktree, and the scope tokens that go with it. */
public record Bounds(String worktree, List<String> paths, List<String> scopes) {}
