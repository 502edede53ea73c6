package dev.nodgate.policy.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nodgate.events.Tier;
import dev.nodgate.events.json.Json;
import dev.nodgate.events.json.Wire;
import dev.nodgate.policy.Glob;
import dev.nodgate.policy.Policy;
import dev.nodgate.policy.ToolEntry;
import dev.nodgate.policy.call.Call;
import dev.nodgate.policy.call.Prose;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Reads a policy from YAML or JSON. Every method throws {@link PolicyError} for a file that it refuses. */
public final class PolicyFile {
    public static final int MAX_BYTES = 1 << 20;

    private static final Pattern NAME = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._-]{0,63}");

    private PolicyFile() {}

    public static String decode(byte[] bytes) {
        if (bytes.length > MAX_BYTES) throw new PolicyError(1, "the file is larger than 1 MiB");
        return YamlDocument.decode(bytes);
    }

    public static Policy parse(String source) {
        var file = new Section(
                YamlDocument.parse(source),
                "name",
                "description",
                "agents",
                "mode",
                "default",
                "expiry",
                "drill",
                "vars",
                "redact",
                "tools",
                "tests");
        Value name = file.required("name");
        if (!NAME.matcher(name.text()).matches()) {
            throw name.error("must be at most 64 letters, digits, dots, dashes and underscores");
        }
        boolean drill = file.optional("drill").map(Value::bool).orElse(false);
        List<Glob> agents = file.optional("agents").map(PolicyFile::agents).orElse(List.of(Glob.of("*")));
        if (drill
                && agents.stream().anyMatch(glob -> glob.text().replace("*", "").isEmpty())) {
            throw file.required("drill")
                    .error("needs \"agents\" other than \"*\", so that a drill cannot shorten everyone's expiry");
        }
        var entries = new EntryReader(file.optional("vars").map(Value::object).orElse(Json.Obj.EMPTY), drill);
        var named = new HashMap<String, ToolEntry>();
        var patterns = new ArrayList<ToolEntry>();
        file.optional("tools").map(Value::members).orElse(Map.of()).forEach((key, value) -> {
            ToolEntry entry = entries.read(Glob.of(key.name()), value);
            if (entry.tools().isExact()) named.put(entry.tools().text(), entry);
            else patterns.add(entry);
        });
        return new Policy(
                name.text(),
                agents,
                file.optional("mode").map(mode -> mode.word(Policy.Mode.class)).orElse(Policy.Mode.ENFORCE),
                file.optional("default").map(PolicyFile::defaultTier).orElse(Tier.APPROVE),
                file.optional("expiry").map(entries::expiry).orElse(null),
                entries.vars(),
                file.list("redact", EntryReader::fieldPath),
                named,
                patterns,
                file.list("tests", test -> example(test, agents)));
    }

    /** The file with one var changed, or empty if it has no such var. */
    public static Optional<String> withVar(String source, String name, Json value) {
        String text = YamlDocument.asYaml(source);
        return member(YamlDocument.parse(text), "vars"::equalsIgnoreCase)
                .flatMap(vars -> member(vars, name::equals))
                .map(old -> old.replacedIn(text, new String(Wire.bytes(value), UTF_8)));
    }

    private static Optional<Value> member(Value mapping, Predicate<String> key) {
        return mapping.members().entrySet().stream()
                .filter(member -> key.test(member.getKey().text()))
                .map(Map.Entry::getValue)
                .findFirst();
    }

    private static List<Glob> agents(Value value) {
        if (value.items().isEmpty()) throw value.error("lists nobody; leave it out to cover every agent");
        return value.items().stream().map(agent -> Glob.of(agent.name())).toList();
    }

    private static Tier defaultTier(Value value) {
        Tier tier = value.word(Tier.class);
        if (tier == Tier.BUDGETED) throw value.error("cannot be budgeted; give the tool \"*\" a budget instead");
        return tier;
    }

    private static Policy.Example example(Value value, List<Glob> agents) {
        var test = new Section(
                value,
                "name",
                "tool",
                "params",
                "expect",
                "rule",
                "agent",
                "context",
                "scopes",
                "target",
                "preview",
                "reason",
                "evidence",
                "rollback");
        var prose = new EnumMap<Prose, String>(Prose.class);
        for (Prose field : Prose.values()) test.optional(field.word()).ifPresent(text -> prose.put(field, text.text()));
        var call = new Call(
                test.optional("agent").map(Value::name).orElse(Policy.sampleAgent(agents)),
                test.required("tool").name(),
                test.optional("params").map(Value::object).orElse(Json.Obj.EMPTY),
                test.optional("context").map(Value::object).orElse(null),
                null,
                null,
                prose,
                false);
        return new Policy.Example(
                value.line(),
                call,
                test.list("scopes", Value::name),
                test.required("expect").word(Tier.class),
                test.optional("rule").map(Value::text).orElse(null));
    }
}
