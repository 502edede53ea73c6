package dev.nodgate.evidence.log;

import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The fields of a leaf that reports and checks read. */
public record Leaf(
        String type,
        Instant at,
        @Nullable UUID actionId,
        @Nullable String agent,
        @Nullable String tool,
        @Nullable String outcome,
        @Nullable String rule,
        @Nullable String operator,
        @Nullable String from,
        @Nullable List<String> policies,
        @Nullable List<Span> entries) {
    public static final String ERASURE = "audit.erased";

    /** The entries with these indexes, both included. */
    public record Span(long first, long last) {}

    public boolean is(String someType, String someOutcome) {
        return someType.equals(type) && someOutcome.equals(outcome);
    }

    /** The entries whose content this one says was erased. */
    public List<Span> erased() {
        return ERASURE.equals(type) && entries != null ? entries : List.of();
    }
}
