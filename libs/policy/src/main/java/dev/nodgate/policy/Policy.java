package dev.nodgate.policy;

import dev.nodgate.events.Ruling;
import dev.nodgate.events.Tier;
import dev.nodgate.events.Worded;
import dev.nodgate.events.json.Json;
import dev.nodgate.policy.call.Call;
import dev.nodgate.policy.call.FieldPath;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A policy file, checked and compiled. */
public record Policy(
        String name,
        List<Glob> agents,
        Mode mode,
        Tier defaultTier,
        @Nullable Duration expiry,
        Json.Obj vars,
        List<FieldPath> redact,
        Map<String, ToolEntry> namedTools,
        List<ToolEntry> patterns,
        List<Example> tests) {

    public enum Mode implements Worded {
        ENFORCE,
        SHADOW
    }

    /** One of the file's own tests. */
    public record Example(
            int line,
            Call call,
            List<String> scopes,
            Tier expect,
            @Nullable String rule) {}

    public Policy enforced() {
        return new Policy(name, agents, Mode.ENFORCE, defaultTier, expiry, vars, redact, namedTools, patterns, tests);
    }

    public boolean covers(String agent) {
        return Glob.anyMatches(agents, agent);
    }

    List<ToolEntry> entriesFor(String tool) {
        var entries = new ArrayList<ToolEntry>(2);
        ToolEntry named = namedTools.get(tool);
        if (named != null) entries.add(named);
        for (ToolEntry entry : patterns) {
            if (entry.tools().matches(tool)) entries.add(entry);
        }
        return entries;
    }

    /** A line for each of its own tests that fails. */
    public List<String> failingTests() {
        var failures = new ArrayList<String>();
        for (Example test : tests) {
            Ruling got =
                    PolicySet.classifyAlone(this, test.call(), test.scopes()).ruling();
            if (got.tier() == test.expect()
                    && (test.rule() == null || test.rule().equals(got.rule()))) continue;
            String expected = test.expect().word() + (test.rule() == null ? "" : " by " + test.rule());
            failures.add("line %d: %s is %s by %s, not %s"
                    .formatted(test.line(), test.call().tool(), got.tier().word(), got.rule(), expected));
        }
        return failures;
    }

    /** A name to classify under when none is given. */
    public static String sampleAgent(List<Glob> agents) {
        return agents.get(0).text().replace("*", "agent");
    }
}
