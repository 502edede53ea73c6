package dev.nodgate.policy;

import dev.nodgate.events.Ruling;
import dev.nodgate.policy.call.Call;
import dev.nodgate.policy.call.FieldPath;
import dev.nodgate.policy.condition.Facts;
import dev.nodgate.policy.team.Keyring;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The policies in force. Immutable. */
public final class PolicySet {
    public static final PolicySet EMPTY = new PolicySet(new TreeMap<>());

    private record Versioned(Policy policy, String label) {}

    private final SortedMap<String, Versioned> byName;

    private PolicySet(SortedMap<String, Versioned> byName) {
        this.byName = byName;
    }

    public PolicySet with(Policy policy, int version) {
        var changed = new TreeMap<>(byName);
        changed.put(policy.name(), new Versioned(policy, policy.name() + "@" + version));
        return new PolicySet(changed);
    }

    public PolicySet without(String name) {
        var changed = new TreeMap<>(byName);
        changed.remove(name);
        return new PolicySet(changed);
    }

    /** How long one of this agent's plans may wait. */
    public Duration expiryFor(String agent) {
        return byName.values().stream()
                .map(Versioned::policy)
                .filter(policy -> policy.mode() == Policy.Mode.ENFORCE && policy.covers(agent))
                .flatMap(policy -> Stream.ofNullable(policy.expiry()))
                .min(Comparator.naturalOrder())
                .orElse(Tally.DEFAULT_EXPIRY);
    }

    /** By the policies alone, with no walls. */
    public Classification classify(Call call) {
        return classify(new Tally(new Facts(call, site -> List.of()), Keyring.INITIAL, true));
    }

    /** What one policy says by itself, as if it were enforced and covered an agent that has these scopes. */
    public static Classification classifyAlone(Policy policy, Call call, List<String> scopes) {
        return classifyAlone(policy, new Facts(call, site -> scopes));
    }

    private static Classification classifyAlone(Policy policy, Facts facts) {
        var tally = new Tally(facts, Keyring.INITIAL, true);
        tally.add(policy, policy.entriesFor(facts.call().tool()));
        return tally.finish(List.of(policy.name()), List.of(), List.of());
    }

    Classification classify(Tally tally) {
        Call call = tally.facts().call();
        var enforced = new ArrayList<String>();
        var shadow = new ArrayList<Ruling.Shadow>();
        var redact = new ArrayList<FieldPath>();
        for (Versioned versioned : byName.values()) {
            Policy policy = versioned.policy();
            if (!policy.covers(call.agent())) continue;
            List<ToolEntry> entries = policy.entriesFor(call.tool());
            // A shadow policy masks too: a leak cannot be tried out and taken back.
            redact.addAll(policy.redact());
            for (ToolEntry entry : entries) redact.addAll(entry.redact());
            if (policy.mode() == Policy.Mode.SHADOW) {
                Ruling ruling = classifyAlone(policy, tally.facts()).ruling();
                shadow.add(new Ruling.Shadow(versioned.label(), ruling.tier(), ruling.rule()));
            } else {
                enforced.add(versioned.label());
                tally.add(policy, entries);
            }
        }
        return tally.finish(enforced, shadow, redact);
    }
}
