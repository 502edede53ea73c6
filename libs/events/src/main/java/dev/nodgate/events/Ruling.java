package dev.nodgate.events;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Why a call has its tier.
 *
 * @param policies the enforcing policies that covered the agent, each as {@code name@version}
 * @param shadow what each shadow policy would have said
 */
public record Ruling(
        Tier tier,
        String rule,
        List<String> policies,
        @Nullable List<Shadow> shadow) {
    public record Shadow(String policy, Tier tier, String rule) {}
}
