package dev.nodgate.api;

import dev.nodgate.events.json.Json;
import org.jspecify.annotations.Nullable;

/**
 * An operator's decision.
 *
 * @param paramsHash the hash that the operator saw; a denial needs none
 * @param params to approve these in place of the agent's
 */
public record DecisionBody(
        Verdict verdict,
        @Nullable String paramsHash,
        @Nullable String reason,
        @Nullable Json params) {
    public DecisionBody(Verdict verdict, @Nullable String paramsHash, @Nullable String reason) {
        this(verdict, paramsHash, reason, null);
    }
}
