package dev.nodgate.policy.team;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.nodgate.events.VisibleText;
import dev.nodgate.events.json.Json;
import dev.nodgate.events.json.Wire;
import dev.nodgate.policy.call.BadInput;
import dev.nodgate.policy.call.Body;
import dev.nodgate.policy.call.Call;
import dev.nodgate.policy.condition.Expression;
import dev.nodgate.policy.condition.Facts;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Checks a grant's condition, and drafts one from a call. Each method throws {@link BadInput}. */
public final class GrantCondition {
    private static final int MAX_LENGTH = 4000;

    /** Less of these is taken to be safer. Any other number may be an id, and must stay the same. */
    private static final Pattern QUANTITY =
            Pattern.compile("(?i)(.*_)?(amount(_[a-z]{3})?|usd|eur|cents|cost|price|total|quantity)");

    private static final Pattern PLAIN_KEY = Pattern.compile("(?!(in|null|true|false)$)[A-Za-z_]\\w*");

    private GrantCondition() {}

    public static Expression compile(String condition) {
        if (condition.length() > MAX_LENGTH)
            throw Body.invalid("The condition is longer than " + MAX_LENGTH + " characters.");
        try {
            return Expression.condition(condition, Json.Obj.EMPTY);
        } catch (IllegalArgumentException e) {
            throw Body.invalid("The condition is not a valid expression: " + e.getMessage());
        }
    }

    /** The same fields, values and context, except that an amount may be smaller. */
    public static String draft(Call call) {
        var clauses = new ArrayList<String>();
        call.params().members().forEach((key, value) -> clauses.add(clause(key, value)));
        clauses.add("size(params) == " + call.params().members().size());
        clauses.add("context == " + literal(requireNonNullElse(call.context(), Json.Obj.EMPTY)));
        String draft = String.join("\n&& ", clauses);
        if (draft.length() > MAX_LENGTH || !fits(draft, call)) {
            throw new BadInput(
                    "not_draftable",
                    "This call is too large, or its numbers too long, for a condition to be drafted from it.");
        }
        return draft;
    }

    private static boolean fits(String draft, Call call) {
        try {
            return Grants.holds(compile(draft), new Facts(call, site -> List.of()));
        } catch (BadInput e) {
            return false;
        }
    }

    private static String clause(String key, Json value) {
        String field = PLAIN_KEY.matcher(key).matches() ? "params." + key : "params[" + quote(key) + "]";
        if (value instanceof Json.Num number
                && !number.literal().startsWith("-")
                && QUANTITY.matcher(key).matches()) {
            return field + " >= 0 && " + field + " <= " + number.literal();
        }
        return field + " == " + literal(value);
    }

    private static String literal(Json value) {
        if (value instanceof Json.Str text) return quote(text.value());
        if (value instanceof Json.Arr array)
            return array.items().stream().map(GrantCondition::literal).collect(joining(", ", "[", "]"));
        if (!(value instanceof Json.Obj object)) return new String(Wire.bytes(value), UTF_8);
        return object.members().entrySet().stream()
                .map(member -> quote(member.getKey()) + ": " + literal(member.getValue()))
                .collect(joining(", ", "{", "}"));
    }

    /** What a screen would hide is escaped, since a person must be able to read the draft. */
    private static String quote(String text) {
        return new String(Wire.bytes(text), UTF_8)
                .codePoints()
                .mapToObj(Character::toString)
                .map(character -> VisibleText.of(character).equals(character)
                        ? character
                        : "\\U%08X".formatted(character.codePointAt(0)))
                .collect(joining());
    }
}
