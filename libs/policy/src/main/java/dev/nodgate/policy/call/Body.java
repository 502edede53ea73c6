package dev.nodgate.policy.call;

import com.google.common.base.CharMatcher;
import com.google.common.base.Utf8;
import dev.nodgate.events.json.Json;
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
    private static final int MAX_NAME_BYTES = 256;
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
        Json.Bool acceptsEdits = field("accepts_edits", Json.Bool.class, "true or false");
        return new Call(
                agent,
                requiredName("tool"),
                required("params", field("params", Json.Obj.class, "an object")),
                field("context", Json.Obj.class, "an object"),
                name("run"),
                name("session"),
                prose,
                acceptsEdits != null && acceptsEdits.value());
    }

    /** The fields that a call does not have: probably misspelt, so the agent should hear of them. */
    public List<String> unknownFields() {
        return fieldsOtherThan(CALL_FIELDS);
    }

    public List<String> fieldsOtherThan(Set<String> known) {
        if (known.containsAll(fields.keySet())) return List.of();
        return fields.keySet().stream().filter(key -> !known.contains(key)).toList();
    }

    public String requiredName(String key) {
        String name = required(key, name(key));
        if (name.isBlank()) throw invalid("\"" + key + "\" must not be empty.");
        return name;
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
        Json value = fields.get(key);
        if (value == null || value instanceof Json.Null) return null;
        if (!type.isInstance(value)) throw invalid("\"" + key + "\" must be " + description + ".");
        return type.cast(value);
    }

    private static <T> T required(String key, @Nullable T value) {
        if (value == null) throw invalid("\"" + key + "\" is required.");
        return value;
    }

    private static BadInput invalid(String message) {
        return new BadInput("invalid_request", message);
    }
}
