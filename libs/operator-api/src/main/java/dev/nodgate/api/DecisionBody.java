package dev.nodgate.api;

import org.jspecify.annotations.Nullable;

/**
 * An operator's decision.
 *
 * @param paramsHash the hash that the operator saw; a denial needs none
 */
public record DecisionBody(
        Verdict verdict,
        @Nullable String paramsHash,
        @Nullable String reason) {}
