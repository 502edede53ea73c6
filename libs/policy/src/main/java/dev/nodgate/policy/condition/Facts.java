package dev.nodgate.policy.condition;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import dev.nodgate.events.json.Json;
import dev.nodgate.policy.call.Call;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** What expressions can see of one call. Values are converted for CEL at first use, since most calls meet no rule. */
public final class Facts {
    private final Call call;
    private final Map<String, Object> converted = new HashMap<>();

    public Facts(Call call) {
        this.call = call;
    }

    public Call call() {
        return call;
    }

    Optional<Object> find(String name) {
        return Optional.ofNullable(
                switch (name) {
                    case "agent" -> call.agent();
                    case "tool" -> call.tool();
                    case "params" -> converted.computeIfAbsent(name, key -> toCel(call.params()));
                    case "context" ->
                        converted.computeIfAbsent(
                                name, key -> toCel(requireNonNullElse(call.context(), Json.Obj.EMPTY)));
                    default -> null;
                });
    }

    static Object toCel(Json value) {
        if (value instanceof Json.Str text) return text.value();
        if (value instanceof Json.Bool bool) return bool.value();
        if (value instanceof Json.Num number) {
            Long whole = com.google.common.primitives.Longs.tryParse(number.literal());
            if (whole != null) return whole;
            // Adding zero turns -0.0 into 0.0, which is how the hash sees it.
            return Double.parseDouble(number.literal()) + 0.0;
        }
        if (value instanceof Json.Arr array) {
            return array.items().stream().map(Facts::toCel).toList();
        }
        if (value instanceof Json.Obj object) {
            return ImmutableMap.copyOf(Maps.transformValues(object.members(), Facts::toCel));
        }
        return dev.cel.common.values.NullValue.NULL_VALUE;
    }
}
