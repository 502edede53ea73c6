package dev.nodgate.policy;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Comparators;
import dev.nodgate.events.Freeze;
import dev.nodgate.events.Quorum;
import dev.nodgate.events.Ruling;
import dev.nodgate.events.Tier;
import dev.nodgate.policy.call.FieldPath;
import dev.nodgate.policy.call.Prose;
import dev.nodgate.policy.condition.CallEffects;
import dev.nodgate.policy.condition.Facts;
import dev.nodgate.policy.condition.Measure;
import dev.nodgate.policy.condition.Unevaluable;
import dev.nodgate.policy.team.Freezes;
import dev.nodgate.policy.team.Keyring;
import dev.nodgate.policy.walls.Breach;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Gathers everything that matches one call. Each finding can only make it stricter, so order never matters. */
final class Tally {
    static final Duration DEFAULT_EXPIRY = Duration.ofMinutes(10);

    /** Among findings of one tier, the later kind explains the verdict better. */
    private enum Kind {
        SHORTFALL,
        ENTRY,
        UNCLEAR,
        RULE,
        WALL,
        QUORUM_RULE,
        FREEZE
    }

    private record Finding(
            Tier tier, Kind kind, String rule, @Nullable String advice) {}

    private static final Comparator<Finding> STRICTNESS = Comparator.comparing(Finding::tier)
            .thenComparing(Finding::kind)
            .thenComparing(finding -> !finding.rule().contains("*"))
            .thenComparing(Finding::rule, Comparator.reverseOrder())
            .thenComparing(Finding::advice, Comparator.nullsFirst(Comparator.naturalOrder()));

    private record EntryBudget(String policy, String entry, Budget budget) {}

    private final Facts facts;
    private final Keyring keys;
    private final boolean checksRequiredFields;
    private final List<EntryBudget> budgets = new ArrayList<>();
    private final SortedMap<String, Integer> approvers = new TreeMap<>();
    private final SortedSet<String> unevaluated = new TreeSet<>();
    private @Nullable Finding strictest;
    private boolean isNamed;
    private boolean dashboardOnly;
    private boolean excludesOwner;
    private @Nullable Tier strictestDefault;
    private @Nullable Duration expiry;
    private Duration delay = Duration.ZERO;

    Tally(Facts facts, Keyring keys, boolean checksRequiredFields) {
        this.keys = keys;
        this.facts = facts;
        this.checksRequiredFields = checksRequiredFields;
    }

    void add(Policy policy, List<ToolEntry> entries) {
        shortenExpiry(policy.expiry());
        Tier fallback = policy.defaultTier();
        strictestDefault = strictestDefault == null ? fallback : Comparators.max(strictestDefault, fallback);
        for (ToolEntry entry : entries) {
            isNamed = true;
            String name = entry.tools().text();
            apply(entry.effect(), Kind.ENTRY, name);
            for (ToolEntry.Rule rule : entry.rules()) {
                Kind kind = rule.effect().approvers() == null ? Kind.RULE : Kind.QUORUM_RULE;
                if (holds(rule)) apply(rule.effect(), kind, rule.name());
            }
            for (Budget budget : entry.budgets()) budgets.add(new EntryBudget(policy.name(), name, budget));
            delay = Comparators.max(delay, entry.delay());
            if (checksRequiredFields && !entry.require().isEmpty()) checkRequiredFields(entry);
        }
    }

    void add(Breach breach) {
        note(new Finding(breach.tier(), Kind.WALL, breach.rule(), breach.advice()));
    }

    void add(Freeze freeze) {
        note(new Finding(Tier.BLOCK, Kind.FREEZE, Freezes.RULE, Freezes.explain(freeze)));
    }

    Facts facts() {
        return facts;
    }

    Classification finish(List<String> policies, List<Ruling.Shadow> shadow, List<FieldPath> redact) {
        String unclear =
                CallEffects.isBuiltIn(facts.call().tool()) ? facts.effects().unclear() : null;
        if (unclear != null) {
            note(new Finding(
                    Tier.APPROVE, Kind.UNCLEAR, "unclear-call", "Nodgate cannot tell what it does: " + unclear + "."));
        }
        if (!isNamed) {
            note(new Finding(requireNonNullElse(strictestDefault, Tier.APPROVE), Kind.ENTRY, "default", null));
        }
        List<Charge> charges = requireNonNull(strictest).tier() == Tier.BUDGETED ? charges() : List.of();
        Finding verdict = requireNonNull(strictest);
        var quorums = new ArrayList<Quorum>();
        approvers.forEach((group, count) -> quorums.add(new Quorum(group, count)));
        return new Classification(
                new Ruling(verdict.tier(), verdict.rule(), policies, shadow.isEmpty() ? null : shadow),
                requireNonNullElse(expiry, DEFAULT_EXPIRY),
                delay,
                verdict.tier() == Tier.BUDGETED ? charges : List.of(),
                new Demand(quorums, excludesOwner ? keys.ownersOf(facts.call().agent()) : List.of(), dashboardOnly),
                redact,
                List.copyOf(unevaluated),
                verdict.advice(),
                facts.dependOnManifests());
    }

    private boolean holds(ToolEntry.Rule rule) {
        try {
            return rule.when().holds(facts);
        } catch (Unevaluable e) {
            unevaluated.add("Rule %s could not be evaluated (%s), so it counts as true."
                    .formatted(rule.name(), e.getMessage()));
            return true;
        }
    }

    private void checkRequiredFields(ToolEntry entry) {
        String missing = entry.require().stream()
                .filter(field -> facts.call().prose().getOrDefault(field, "").isBlank())
                .map(Prose::word)
                .collect(joining(", "));
        if (missing.isEmpty()) return;
        String advice = "It lacks required fields: " + missing + ". Add them and ask again.";
        note(new Finding(Tier.BLOCK, Kind.SHORTFALL, entry.tools().text() + ":require", advice));
    }

    private List<Charge> charges() {
        var charges = new ArrayList<Charge>();
        for (EntryBudget owned : budgets) {
            Measure measure = owned.budget().measure();
            try {
                var charge = new Charge(owned.policy(), owned.entry(), owned.budget(), measure.of(facts));
                charges.add(charge);
                if (!charge.fitsAfter(BigDecimal.ZERO)) {
                    note(new Finding(Tier.APPROVE, Kind.SHORTFALL, Charge.rule(owned.entry()), charge.excess()));
                }
            } catch (Unevaluable e) {
                String advice = "Its budget on %s cannot be charged: %s.".formatted(measure.name(), e.getMessage());
                note(new Finding(Tier.APPROVE, Kind.SHORTFALL, Charge.rule(owned.entry()), advice));
            }
        }
        return charges;
    }

    private void apply(Effect effect, Kind kind, String name) {
        note(new Finding(effect.tier(), kind, name, effect.message()));
        shortenExpiry(effect.expiry());
        dashboardOnly |= effect.dashboardOnly();
        excludesOwner |= effect.excludesOwner();
        Quorum quorum = effect.approvers();
        if (quorum != null) approvers.merge(quorum.group(), quorum.count(), Math::max);
    }

    private void note(Finding finding) {
        strictest = strictest == null ? finding : Comparators.max(strictest, finding, STRICTNESS);
    }

    private void shortenExpiry(@Nullable Duration stated) {
        if (stated != null) expiry = expiry == null ? stated : Comparators.min(expiry, stated);
    }
}
