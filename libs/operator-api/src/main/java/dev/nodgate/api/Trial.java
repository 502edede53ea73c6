package dev.nodgate.api;

import dev.nodgate.events.Tier;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a policy alone says about a call, with no budget spent yet. */
public record Trial(
        Tier tier,
        String rule,
        String paramsHash,
        @Nullable String message,
        @Nullable List<String> warnings) {}
