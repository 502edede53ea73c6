package dev.nodgate.policy.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Ints;
import dev.nodgate.events.Worded;
import dev.nodgate.events.json.Json;
import dev.nodgate.policy.call.BadInput;
import dev.nodgate.policy.call.Body;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.nodes.CollectionNode;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;

/** A value in a policy file, which knows its key and line so that it can say what is wrong with it. */
record Value(String label, Node node) {
    private static final Pattern NUMBER = Pattern.compile("-?(0|[1-9]\\d{0,99})(\\.\\d{1,100})?([eE][-+]?\\d{1,2})?");
    private static final Pattern NEAR_NUMBER = Pattern.compile("[-+]?(\\d[\\d_,]*+\\.?+\\d*+|\\.\\d+)");
    private static final Pattern DURATION = Pattern.compile("(\\d{1,9}) ?(ms|s|m|h|d) ?");

    int line() {
        return node.getStartMark().getLine() + 1;
    }

    PolicyError error(String cause) {
        return new PolicyError(line(), label + " " + cause);
    }

    /** The document with this value's text replaced, and every comment kept. */
    String replacedIn(String source, String replacement) {
        int start = source.offsetByCodePoints(0, node.getStartMark().getIndex());
        int end = source.offsetByCodePoints(0, node.getEndMark().getIndex());
        boolean isBlock = node instanceof CollectionNode<?> collection
                && collection.getFlowStyle() == DumperOptions.FlowStyle.BLOCK;
        if (isBlock || node.getAnchor() != null || source.substring(start, end).contains("\n")) {
            throw error("spans several lines or has an anchor; edit the policy's text instead");
        }
        return source.substring(0, start) + replacement + source.substring(end);
    }

    boolean isMapping() {
        return node instanceof MappingNode;
    }

    String text() {
        if (!(node instanceof ScalarNode scalar)) throw error("must be a single value");
        if (scalar.getValue().isBlank()) throw error("is empty");
        if (!UTF_8.newEncoder().canEncode(scalar.getValue())) throw error("holds a lone surrogate");
        return scalar.getValue().strip();
    }

    String name() {
        try {
            return Body.checkName(label, text());
        } catch (BadInput e) {
            throw new PolicyError(line(), String.valueOf(e.getMessage()));
        }
    }

    boolean bool() {
        if (json() instanceof Json.Bool bool) return bool.value();
        throw error("must be true or false");
    }

    BigDecimal decimal() {
        if (!NUMBER.matcher(text()).matches() || text().startsWith("-")) {
            throw error("must be a number, zero or more, such as 1000 or 99.50");
        }
        return new BigDecimal(text());
    }

    int count(int least) {
        Integer count = Ints.tryParse(text());
        if (count == null || count < least) throw error("must be a whole number, " + least + " or more");
        return count;
    }

    <E extends Enum<E> & Worded> E word(Class<E> type) {
        return Worded.find(type, text())
                .orElseThrow(() -> error("cannot be \"" + text() + "\"; use one of: " + Worded.choices(type)));
    }

    /** Such as {@code 90s} or {@code 1h30m}. */
    Duration duration() {
        String text = text().toLowerCase(Locale.ROOT);
        Matcher part = DURATION.matcher(text);
        Duration total = Duration.ZERO;
        for (int at = 0; at < text.length(); at = part.end()) {
            if (!part.region(at, text.length()).lookingAt()) {
                throw error("must be a duration with a unit (ms, s, m, h or d), such as 10m");
            }
            ChronoUnit unit = switch (part.group(2)) {
                case "ms" -> ChronoUnit.MILLIS;
                case "s" -> ChronoUnit.SECONDS;
                case "m" -> ChronoUnit.MINUTES;
                case "h" -> ChronoUnit.HOURS;
                default -> ChronoUnit.DAYS;
            };
            total = total.plus(Long.parseLong(part.group(1)), unit);
        }
        return total;
    }

    /** A list's items; one value by itself is a list of one. */
    List<Value> items() {
        if (!(node instanceof SequenceNode list)) return List.of(this);
        return list.getValue().stream().map(item -> new Value(label, item)).toList();
    }

    /** A mapping's keys with their values, in the file's order. */
    Map<Value, Value> members() {
        if (!(node instanceof MappingNode mapping)) throw error("must be a mapping of keys to values");
        var members = new LinkedHashMap<Value, Value>();
        var seen = new HashSet<String>();
        var merged = new ArrayList<Value>();
        for (NodeTuple member : mapping.getValue()) {
            var key = new Value("a key of " + label, member.getKeyNode());
            if (!seen.add(key.text())) throw new PolicyError(key.line(), "\"" + key.text() + "\" is given twice");
            var value = new Value("\"" + key.text() + "\"", member.getValueNode());
            if (key.text().equals("<<")) merged.addAll(value.items());
            else members.put(key, value);
        }
        // Merged here, after the size check, because SnakeYAML loops for ever on a mapping that merges itself.
        for (Value base : merged) {
            base.members().forEach((key, value) -> {
                if (seen.add(key.text())) members.put(key, value);
            });
        }
        return members;
    }

    Json.Obj object() {
        var object = new LinkedHashMap<String, Json>();
        members().forEach((key, value) -> object.put(key.text(), value.json()));
        return new Json.Obj(object);
    }

    /** Types plain values as JSON does, since YAML 1.1 would read the country NO as false and 010 as 8. */
    Json json() {
        if (isMapping()) return object();
        if (!(node instanceof ScalarNode scalar)) {
            return new Json.Arr(items().stream().map(Value::json).toList());
        }
        String text = scalar.getValue();
        if (!scalar.isPlain()) return new Json.Str(text);
        if (NUMBER.matcher(text).matches()) return new Json.Num(text);
        if (NEAR_NUMBER.matcher(text).matches()) {
            throw error("has " + text + ", which could be a number or text; write a plain number, or quote it");
        }
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true" -> new Json.Bool(true);
            case "false" -> new Json.Bool(false);
            case "null", "~", "" -> new Json.Null();
            default -> new Json.Str(text);
        };
    }
}
