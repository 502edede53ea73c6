package dev.nodgate.policy.mask;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import dev.nodgate.events.json.Json;
import dev.nodgate.policy.call.FieldPath;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Masks the fields of one call, and remembers what it masked so that the prose cannot repeat it. */
final class CallMasker {
    private static final List<String> COMMAND_ENDINGS =
            List.of("command", "commands", "cmd", "script", "args", "argv", "shell");
    /** Members that say which secret is meant, which the approver needs to see. */
    private static final Set<String> LABELS =
            Set.of("name", "id", "key", "type", "user", "username", "namespace", "path");

    private static final int MAX_REMEMBERED = 64;

    /** A shorter secret would be found all over ordinary words and amounts. */
    private static final int MIN_ECHO_LENGTH = 4;

    private static final int MAX_ECHO_LENGTH = 512;

    private final List<FieldPath> redact;
    private final List<String> path = new ArrayList<>();
    private final Set<String> fields = new LinkedHashSet<>();
    private final Set<String> secrets = new HashSet<>();

    CallMasker(List<FieldPath> redact) {
        this.redact = redact;
    }

    /** The first few fields in which something was masked. */
    Set<String> fields() {
        return fields;
    }

    Json json(String field, Json value) {
        startAt(field);
        return mask(value, field);
    }

    String text(String field, String text) {
        startAt(field);
        return maskWithin(text, "");
    }

    /** Echoes are masked in prose only: in parameters, an agent could hide any text by also calling it a password. */
    @Nullable
    String prose(String field, @Nullable String text) {
        if (text == null) return null;
        startAt(field);
        var found = new ArrayList<>(TextMasker.find(text, false));
        for (String secret : secrets) {
            for (int at = text.indexOf(secret); at >= 0; at = text.indexOf(secret, at + secret.length())) {
                found.add(new Span(at, at + secret.length()));
            }
        }
        if (!found.isEmpty()) noteField();
        return TextMasker.cover(text, found);
    }

    private void startAt(String field) {
        path.clear();
        path.add(field);
    }

    /** The name is what the value is called: its key, or the option or {@code name} that introduces it */
    private Json mask(Json value, String name) {
        if (isRedacted()) return hide(value);
        if (value instanceof Json.Obj object) return maskObject(object, name);
        if (value instanceof Json.Arr array) return maskArray(array, name);
        if (value instanceof Json.Num number
                && SecretNames.holdsSecret(name, number.literal().length())) {
            return hide(value);
        }
        if (!(value instanceof Json.Str text)) return value;
        if (SecretNames.holdsSecret(name, text.value().length())) return hide(value);
        return new Json.Str(maskWithin(text.value(), name));
    }

    private Json maskObject(Json.Obj object, String name) {
        var masked = new LinkedHashMap<String, Json>();
        for (var member : object.members().entrySet()) {
            String key = member.getKey();
            String shownKey = maskWithin(key, "");
            // Masked keys may come out alike, and none may replace another member.
            for (int n = masked.size(); masked.containsKey(shownKey); n++) shownKey += "#" + n;
            path.add(key);
            masked.put(shownKey, mask(member.getValue(), nameOf(key, object, name)));
            path.remove(path.size() - 1);
        }
        return new Json.Obj(masked);
    }

    private static String nameOf(String key, Json.Obj object, String objectName) {
        if (key.equalsIgnoreCase("value") && !pairName(object).equals("value")) return pairName(object);
        return SecretNames.holdsOnlySecrets(objectName) && !LABELS.contains(key) ? "secret" : key;
    }

    /** Environments and headers are often lists of {@code {"name": …, "value": …}}. */
    private static String pairName(Json.Obj pair) {
        for (String key : List.of("name", "key", "Name", "Key")) {
            if (pair.members().get(key) instanceof Json.Str name) return name.value();
        }
        return "value";
    }

    private Json maskArray(Json.Arr array, String name) {
        var masked = new ArrayList<Json>(array.items().size());
        String itemName = name;
        for (Json item : array.items()) {
            masked.add(mask(item, itemName));
            itemName = item instanceof Json.Str text
                            && introducesSecret(text.value(), array.items().size())
                    ? text.value()
                    : name;
        }
        if (isCommand(name)) maskAsOneCommand(masked);
        return new Json.Arr(masked);
    }

    /** Some secrets show only beside other arguments, as in {@code ["curl", "-u", "user:secret"]}. */
    private void maskAsOneCommand(List<Json> arguments) {
        if (arguments.size() > MAX_REMEMBERED) return;
        List<String> words = arguments.stream()
                .map(item -> item instanceof Json.Str text
                                && text.value().length() <= MAX_ECHO_LENGTH
                                && !text.value().contains(" ")
                        ? text.value()
                        : "")
                .toList();
        String line = String.join(" ", words);
        List<String> masked = Splitter.on(' ').splitToList(maskWithin(line, "command"));
        for (int i = 0; masked.size() == words.size() && i < words.size(); i++) {
            if (!masked.get(i).equals(words.get(i))) arguments.set(i, new Json.Str(masked.get(i)));
        }
    }

    /** An option such as {@code --password}, or the first of a pair such as {@code ["X-Api-Key", …]}. */
    private static boolean introducesSecret(String word, int itemCount) {
        return (word.startsWith("--") || (itemCount == 2 && word.contains("-") && !word.contains(" ")))
                && !word.contains("=")
                && SecretNames.holdsSecret(word, Integer.MAX_VALUE);
    }

    private boolean isRedacted() {
        for (FieldPath redacted : redact) {
            if (redacted.steps().equals(path)) return true;
        }
        return false;
    }

    private Json hide(Json value) {
        rememberAll(value);
        noteField();
        return new Json.Str(TextMasker.MASK);
    }

    private String maskWithin(String text, String name) {
        List<Span> found = TextMasker.find(text, isCommand(name));
        for (Span secret : found) remember(secret.in(text));
        if (!found.isEmpty()) noteField();
        return TextMasker.cover(text, found);
    }

    private static boolean isCommand(String name) {
        for (String ending : COMMAND_ENDINGS) {
            if (name.regionMatches(true, name.length() - ending.length(), ending, 0, ending.length())) return true;
        }
        return false;
    }

    private void rememberAll(Json value) {
        if (value instanceof Json.Str text) remember(text.value());
        else if (value instanceof Json.Num number) remember(number.literal());
        else if (value instanceof Json.Arr array) array.items().forEach(this::rememberAll);
        else if (value instanceof Json.Obj object) object.members().values().forEach(this::rememberAll);
    }

    private void remember(String secret) {
        boolean findable = secret.length() >= MIN_ECHO_LENGTH && secret.length() <= MAX_ECHO_LENGTH;
        // An agent could blank its own preview by also calling those words a password.
        findable &= !secret.contains(" ") || isRedacted();
        if (findable && secrets.size() < MAX_REMEMBERED) secrets.add(secret);
    }

    private void noteField() {
        if (fields.size() >= MAX_REMEMBERED) return;
        fields.add(path.stream()
                .map(step -> step.length() > 64 ? "…" : TextMasker.mask(step))
                .limit(8)
                .collect(joining(".")));
    }
}
