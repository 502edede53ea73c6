package dev.nodgate.events;

import dev.nodgate.events.json.Json;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an agent wrote in a call, with secrets masked.
 *
 * @param masked the fields in which something was masked
 * @param unevaluated the conditions that counted as true because they could not be evaluated
 */
public record CallContent(
        Json params,
        String paramsHash,
        @Nullable Json context,
        @Nullable String run,
        @Nullable String session,
        @Nullable String idempotencyKey,
        @Nullable String target,
        @Nullable String preview,
        @Nullable String reason,
        @Nullable String evidence,
        @Nullable String rollback,
        @Nullable Boolean acceptsEdits,
        @Nullable List<String> masked,
        @Nullable List<String> unevaluated) {}
