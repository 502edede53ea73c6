package dev.nodgate.events;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What an agent plans to do, and which paths it needs. */
public record Brief(
        String worktree,
        String title,
        List<String> paths,
        String visibleChanges,
        String unchanged,
        String risks,
        String verification,
        String size,
        @Nullable String technicalDetail) {}
