package dev.nodgate.policy;

import dev.nodgate.events.Ruling;
import dev.nodgate.events.Tier;
import dev.nodgate.policy.call.FieldPath;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that policy says about a call, short of what has been spent.
 *
 * @param charges what it spends if it is allowed; empty unless the tier is budgeted
 * @param advice a sentence for the agent on why it has this tier
 */
public record Classification(
        Ruling ruling,
        Duration expiry,
        Duration delay,
        List<Charge> charges,
        Demand demand,
        List<FieldPath> redact,
        List<String> unevaluated,
        @Nullable String advice,
        boolean dependsOnManifests) {

    public Tier tier() {
        return ruling.tier();
    }

    /** The same call once it turns out not to fit in a budget. */
    public Classification overBudget(Charge charge) {
        var raised = new Ruling(Tier.APPROVE, Charge.rule(charge.entry()), ruling.policies(), ruling.shadow());
        return new Classification(
                raised, expiry, delay, List.of(), demand, redact, unevaluated, charge.excess(), dependsOnManifests);
    }
}
