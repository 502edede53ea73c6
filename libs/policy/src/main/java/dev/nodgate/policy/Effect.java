package dev.nodgate.policy;

import dev.nodgate.events.Quorum;
import dev.nodgate.events.Tier;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** What a tool's entry, or one of its rules, asks for when it matches. */
public record Effect(
        Tier tier,
        @Nullable Duration expiry,
        @Nullable Quorum approvers,
        boolean excludesOwner,
        boolean dashboardOnly,
        @Nullable String message) {}
