package dev.nodgate.policy.condition;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import com.google.common.primitives.Longs;
import dev.cel.common.values.NullValue;
import dev.nodgate.events.json.Json;
import dev.nodgate.policy.call.Call;
import dev.nodgate.policy.effects.Effects;
import dev.nodgate.policy.effects.Site;
import dev.nodgate.policy.effects.Trait;
import dev.nodgate.policy.effects.Use;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What expressions can see of one call. Values are converted for CEL at first use, since most calls meet no rule. */
public final class Facts {
    private final Call call;
    private final Map<String, Object> converted = new HashMap<>();

    private final Function<Site, List<String>> scopes;
    private @Nullable Effects effects;
    private boolean readScopes;

    public Facts(Call call, Function<Site, List<String>> scopes) {
        this.call = call;
        this.scopes = scopes;
    }

    public Effects effects() {
        if (effects == null) effects = CallEffects.of(call);
        return effects;
    }

    /** Whether a manifest could change what has been made of the call so far. */
    public boolean dependOnManifests() {
        return readScopes
                || (effects != null
                        && effects.targets().stream()
                                .anyMatch(target -> target.use().writes()));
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
                    case "commands" -> List.copyOf(effects().commands());
                    case "reads" ->
                        converted.computeIfAbsent(name, key -> effects().paths(Use::reads));
                    case "writes" ->
                        converted.computeIfAbsent(name, key -> effects().paths(Use::writes));
                    case "deletes" ->
                        converted.computeIfAbsent(name, key -> effects().paths(Use::deletes));
                    case "traits" ->
                        effects().traits().stream().map(Trait::word).toList();
                    case "scopes" -> {
                        readScopes = true;
                        yield scopes.apply(effects().site());
                    }
                    default -> null;
                });
    }

    static Object toCel(Json value) {
        if (value instanceof Json.Str text) return text.value();
        if (value instanceof Json.Bool bool) return bool.value();
        if (value instanceof Json.Num number) {
            Long whole = Longs.tryParse(number.literal());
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
        return NullValue.NULL_VALUE;
    }
}
