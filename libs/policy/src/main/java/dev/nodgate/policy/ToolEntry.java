package dev.nodgate.policy;

import dev.nodgate.policy.call.FieldPath;
import dev.nodgate.policy.call.Prose;
import dev.nodgate.policy.condition.Expression;
import java.time.Duration;
import java.util.List;

/** One entry under a policy's {@code tools}. */
public record ToolEntry(
        Glob tools,
        Effect effect,
        List<Rule> rules,
        List<Budget> budgets,
        Duration delay,
        List<Prose> require,
        List<FieldPath> redact) {

    public record Rule(String name, Expression when, Effect effect) {}
}
