package dev.nodgate.api;

import org.jspecify.annotations.Nullable;

/**
 * What to erase: each action that has an entry matching all the filters given, and each such entry of no action.
 *
 * @param text occurs in the content, in this letter case
 * @param before only entries below this index, as a preview gave it
 */
public record ErasureRequest(
        @Nullable String actionId,
        @Nullable String run,
        @Nullable String text,
        @Nullable String agent,
        @Nullable String tool,
        @Nullable String outcome,
        @Nullable String rule,
        @Nullable String operator,
        @Nullable String from,
        @Nullable String to,
        @Nullable Long before,
        @Nullable String reason) {}
