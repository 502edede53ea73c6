package dev.nodgate.gate.asking;

import dev.nodgate.policy.call.Call;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A call as it arrived.
 *
 * @param ignoredFields top-level fields that a call does not have
 */
public record Ask(Call call, @Nullable String idempotencyKey, List<String> ignoredFields) {}
