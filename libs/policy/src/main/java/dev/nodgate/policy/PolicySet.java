package dev.nodgate.policy;

import dev.nodgate.events.Ruling;
import dev.nodgate.policy.call.Call;
import dev.nodgate.policy.call.FieldPath;
import dev.nodgate.policy.condition.Facts;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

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

    public Classification classify(Call call) {
        return classify(call, true);
    }

    /** A claim repeats only the payload, so {@code require} does not apply to it. */
    public Classification classifyClaim(Call call) {
        return classify(call, false);
    }

    /** What one policy says by itself, as if it were enforced and covered the agent. */
    public static Classification classifyAlone(Policy policy, Call call) {
        var tally = new Tally(new Facts(call), true);
        List<ToolEntry> entries = policy.entriesFor(call.tool());
        tally.add(policy, entries);
        return tally.finish(List.of(policy.name()), List.of(), List.of());
    }

    private Classification classify(Call call, boolean checksRequiredFields) {
        var tally = new Tally(new Facts(call), checksRequiredFields);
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
                Ruling ruling = classifyAlone(policy, call).ruling();
                shadow.add(new Ruling.Shadow(versioned.label(), ruling.tier(), ruling.rule()));
            } else {
                enforced.add(versioned.label());
                tally.add(policy, entries);
            }
        }
        return tally.finish(enforced, shadow, redact);
    }
}
