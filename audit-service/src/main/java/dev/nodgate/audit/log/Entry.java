package dev.nodgate.audit.log;

import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** An event, split into its permanent leaf and its erasable content. */
public record Entry(Facets facets, byte[] leaf, byte[] content) {

    /** The parts of a leaf that can be searched. */
    record Facets(
            Instant at,
            String type,
            @Nullable UUID actionId,
            @Nullable String agent,
            @Nullable String tool,
            @Nullable String outcome,
            @Nullable String rule,
            @Nullable String operator,
            boolean inSession) {}
}
