package dev.nodgate.policy.call;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.CharMatcher;
import com.google.common.base.Utf8;
import dev.nodgate.events.json.Json;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The top-level fields of a request. A null counts as absent. */
public final class Body {
    public static final int MAX_NAME_BYTES = 256;
    private static final Set<String> CALL_FIELDS = Stream.concat(
                    Stream.of("agent", "tool", "params", "context", "run", "session", "accepts_edits"),
                    Arrays.stream(Prose.values()).map(Prose::word))
            .collect(Collectors.toUnmodifiableSet());

    private final Map<String, Json> fields;

    public Body(Json json) {
        if (!(json instanceof Json.Obj object)) throw invalid("The body must be a JSON object.");
        fields = object.members();
    }

    public Call call() {
        return callBy(requiredName("agent"));
    }

    public Call callBy(String agent) {
        var prose = new EnumMap<Prose, String>(Prose.class);
        for (Prose field : Prose.values()) {
            String text = text(field.word());
            if (text != null) prose.put(field, text);
        }

        return new Call(
                agent,
                requiredName("tool"),
                required("params", field("params", Json.Obj.class, "an object")),
                field("context", Json.Obj.class, "an object"),
                name("run"),
                name("session"),
                prose,
                requireNonNullElse(bool("accepts_edits"), false));
    }

    /** The fields that a call does not have: probably misspelt, so the agent should hear of them. */
    public List<String> unknownFields() {
        return fieldsOtherThan(CALL_FIELDS);
    }

    private List<String> fieldsOtherThan(Set<String> known) {
        if (known.containsAll(fields.keySet())) return List.of();
        return fields.keySet().stream().filter(key -> !known.contains(key)).toList();
    }

    public String requiredName(String key) {
        return checkName(key, requiredText(key));
    }

    public String requiredText(String key) {
        String text = required(key, text(key));
        if (text.isBlank()) throw invalid("\"" + key + "\" must not be empty.");
        return text;
    }

    /** Refuses any other field, where ignoring a misspelt one could grant more than was meant. */
    public Body withOnly(String... keys) {
        if (fieldsOtherThan(Set.of(keys)).isEmpty()) return this;
        throw invalid("The body may have only these fields: " + String.join(", ", keys) + ".");
    }

    public boolean has(String key) {
        return value(key) != null;
    }

    public @Nullable Json value(String key) {
        Json value = fields.get(key);
        return value instanceof Json.Null ? null : value;
    }

    public @Nullable Boolean bool(String key) {
        Json.Bool bool = field(key, Json.Bool.class, "true or false");
        return bool == null ? null : bool.value();
    }

    public @Nullable String number(String key) {
        Json.Num number = field(key, Json.Num.class, "a number");
        return number == null ? null : number.literal();
    }

    /** Empty if it is absent. */
    public List<String> texts(String key) {
        Json.Arr list = field(key, Json.Arr.class, "a list of strings");
        var texts = new ArrayList<String>();
        for (Json item : list == null ? List.<Json>of() : list.items()) {
            if (!(item instanceof Json.Str text)) throw invalid("\"" + key + "\" must be a list of strings.");
            texts.add(text.value());
        }
        return texts;
    }

    public static String checkName(String label, String name) {
        if (Utf8.encodedLength(name) > MAX_NAME_BYTES) {
            throw invalid("\"" + label + "\" is longer than " + MAX_NAME_BYTES + " bytes.");
        }
        if (CharMatcher.javaIsoControl().matchesAnyOf(name)) {
            throw invalid("\"" + label + "\" holds a control character.");
        }
        return name;
    }

    public @Nullable String name(String key) {
        String text = text(key);
        return text == null ? null : checkName(key, text);
    }

    public @Nullable String text(String key) {
        Json.Str text = field(key, Json.Str.class, "a string");
        return text == null ? null : text.value();
    }

    private <T extends Json> @Nullable T field(String key, Class<T> type, String description) {
        Json value = value(key);
        if (value == null) return null;
        if (!type.isInstance(value)) throw invalid("\"" + key + "\" must be " + description + ".");
        return type.cast(value);
    }

    private static <T> T required(String key, @Nullable T value) {
        if (value == null) throw invalid("\"" + key + "\" is required.");
        return value;
    }

    public static BadInput invalid(String message) {
        return new BadInput("invalid_request", message);
    }
}
