package dev.nodgate.gate.actions;

import dev.nodgate.events.Tier;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The payload that a verdict is about, and why it got its tier. */
public record Grounding(
        Tier tier,
        String rule,
        String paramsHash,
        @Nullable String advice,
        @Nullable List<String> warnings) {

    String explain(String message) {
        String advised = advice == null ? message : message + " " + advice;
        return warnings == null ? advised : advised + " " + String.join(" ", warnings);
    }

    Grounding about(String approvedHash) {
        return new Grounding(tier, rule, approvedHash, advice, warnings);
    }
}
