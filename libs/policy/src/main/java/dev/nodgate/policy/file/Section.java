package dev.nodgate.policy.file;

import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** A mapping with a fixed set of keys. A misspelt key is refused, since ignoring it could switch a rule off. */
final class Section {
    private final Value whole;
    private final Map<String, Value> values = new HashMap<>();

    Section(Value whole, String... keys) {
        this.whole = whole;
        List<String> known = List.of(keys);
        whole.members().forEach((key, value) -> {
            String name = key.text().toLowerCase(Locale.ROOT);
            if (!known.contains(name)) {
                throw new PolicyError(
                        key.line(),
                        "unknown key \"%s\" in %s; use one of: %s"
                                .formatted(key.text(), whole.label(), String.join(", ", known)));
            }
            if (values.put(name, value) != null) throw new PolicyError(key.line(), "\"" + name + "\" is given twice");
        });
    }

    Optional<Value> optional(String key) {
        return Optional.ofNullable(values.get(key));
    }

    Value required(String key) {
        return optional(key).orElseThrow(() -> whole.error("needs \"" + key + "\""));
    }

    <T> List<T> list(String key, Function<Value, T> read) {
        return optional(key).map(Value::items).orElse(List.of()).stream()
                .map(read)
                .toList();
    }
}
