package dev.nodgate.policy.file;

import com.google.common.base.CharMatcher;
import dev.nodgate.events.Quorum;
import dev.nodgate.events.Tier;
import dev.nodgate.events.json.Json;
import dev.nodgate.policy.Budget;
import dev.nodgate.policy.Effect;
import dev.nodgate.policy.Glob;
import dev.nodgate.policy.ToolEntry;
import dev.nodgate.policy.call.FieldPath;
import dev.nodgate.policy.call.Prose;
import dev.nodgate.policy.condition.Expression;
import dev.nodgate.policy.condition.Measure;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;

/** Reads the entries under one policy's {@code tools}. */
record EntryReader(Json.Obj vars, boolean drill) {
    private static final Duration MIN_EXPIRY = Duration.ofMinutes(1);
    private static final Duration MAX_EXPIRY = Duration.ofDays(30);
    private static final Duration MAX_DELAY = Duration.ofSeconds(60);

    ToolEntry read(Glob tools, Value value) {
        ToolEntry entry = value.isMapping() ? longForm(tools, value) : shortForm(tools, value);
        Tier tier = entry.effect().tier();
        boolean budgeted = tier == Tier.BUDGETED
                || (tier == Tier.AUTO
                        && entry.rules().stream().anyMatch(rule -> rule.effect().tier() == Tier.BUDGETED));
        if (budgeted && entry.budgets().isEmpty()) throw value.error("is budgeted, so it needs a \"budget\"");
        if (!budgeted && tier == Tier.AUTO && !entry.budgets().isEmpty()) {
            throw value.error("is auto, so its budget would never apply; use \"tier: budgeted\"");
        }
        if (tier == Tier.AUTO
                && entry.effect().approvers() != null
                && entry.rules().isEmpty()) {
            throw value.error("is auto, so its approvers would never be asked; use \"tier: approve\"");
        }
        return entry;
    }

    private static ToolEntry shortForm(Glob tools, Value tier) {
        var effect = new Effect(tier.word(Tier.class), null, null, false, false, null);
        return new ToolEntry(tools, effect, List.of(), List.of(), Duration.ZERO, List.of(), List.of());
    }

    private ToolEntry longForm(Glob tools, Value value) {
        var entry = new Section(
                value,
                "tier",
                "rules",
                "budget",
                "delay",
                "require",
                "redact",
                "expiry",
                "approvers",
                "exclude_owner",
                "dashboard_only",
                "message");
        var ruleNames = new HashSet<String>();
        return new ToolEntry(
                tools,
                effect(entry),
                entry.list("rules", rule -> rule(rule, ruleNames)),
                entry.list("budget", this::budget),
                entry.optional("delay")
                        .map(delay -> within(delay, MAX_DELAY, "60s"))
                        .orElse(Duration.ZERO),
                entry.list("require", field -> field.word(Prose.class)),
                entry.list("redact", EntryReader::fieldPath));
    }

    private ToolEntry.Rule rule(Value value, Set<String> names) {
        var rule = new Section(
                value, "name", "when", "tier", "expiry", "approvers", "exclude_owner", "dashboard_only", "message");
        Value name = rule.required("name");
        if (!names.add(name.name())) throw name.error("repeats \"" + name.name() + "\" within one tool");
        return new ToolEntry.Rule(name.name(), compile(rule.required("when"), Expression::condition), effect(rule));
    }

    private Effect effect(Section section) {
        return new Effect(
                section.required("tier").word(Tier.class),
                section.optional("expiry").map(this::expiry).orElse(null),
                section.optional("approvers").map(EntryReader::quorum).orElse(null),
                section.optional("exclude_owner").map(Value::bool).orElse(false),
                section.optional("dashboard_only").map(Value::bool).orElse(false),
                section.optional("message").map(Value::text).orElse(null));
    }

    private static Quorum quorum(Value value) {
        var quorum = new Section(value, "group", "count");
        return new Quorum(
                quorum.required("group").name(),
                quorum.optional("count").map(count -> count.count(1)).orElse(1));
    }

    private Budget budget(Value value) {
        var budget = new Section(value, "calls", "sum", "limit", "per", "window");
        Budget.Per per = budget.required("per").word(Budget.Per.class);
        Duration window = budget.optional("window").map(EntryReader::window).orElse(null);
        Optional<Value> calls = budget.optional("calls");
        if (calls.isPresent()
                == (budget.optional("sum").isPresent()
                        || budget.optional("limit").isPresent())) {
            throw value.error("needs either \"calls\", or \"sum\" with \"limit\"");
        }
        if (calls.isPresent()) {
            return new Budget(
                    new Measure.Calls(), BigDecimal.valueOf(calls.get().count(0)), per, window);
        }
        Value sum = budget.required("sum");
        Measure measure = FieldPath.parse(sum.text())
                .<Measure>map(Measure.Field::new)
                .orElseGet(() -> new Measure.Computed(
                        CharMatcher.whitespace().removeFrom(sum.text()), compile(sum, Expression::amount)));
        return new Budget(measure, budget.required("limit").decimal(), per, window);
    }

    private static Duration window(Value value) {
        if (value.duration().isZero()) throw value.error("cannot be zero, which would forget all spending");
        return within(value, Budget.MAX_WINDOW, Budget.MAX_WINDOW.toDays() + "d");
    }

    Duration expiry(Value value) {
        Duration expiry = within(value, MAX_EXPIRY, "30d");
        if (expiry.isZero()) throw value.error("cannot be zero");
        if (!drill && expiry.compareTo(MIN_EXPIRY) < 0) {
            throw value.error("is under 1m, too short for a person; only a policy with \"drill: true\" may do that");
        }
        return expiry;
    }

    private static Duration within(Value value, Duration most, String spelled) {
        if (value.duration().compareTo(most) > 0) throw value.error("can be " + spelled + " at most");
        return value.duration();
    }

    static FieldPath fieldPath(Value value) {
        return FieldPath.parse(value.text()).orElseThrow(() -> value.error("must be a path such as params.card"));
    }

    private Expression compile(Value source, BiFunction<String, Json.Obj, Expression> compiler) {
        try {
            return compiler.apply(source.text(), vars);
        } catch (IllegalArgumentException e) {
            throw source.error("is not a valid expression: " + e.getMessage());
        }
    }
}
