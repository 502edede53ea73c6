package dev.nodgate.policy.call;

import com.google.common.base.Splitter;
import dev.nodgate.events.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A path into a call, such as {@code params.card.number}. It passes through lists, reaching into every item. */
public record FieldPath(List<String> steps) {
    private static final Pattern SHAPE = Pattern.compile("(params|context)(\\.[\\p{L}\\p{N}_-]++(\\[\\*?])?+)++");

    public static Optional<FieldPath> parse(String text) {
        if (!SHAPE.matcher(text).matches()) return Optional.empty();
        return Optional.of(new FieldPath(Splitter.on('.').splitToList(text.replaceAll("\\[\\*?]", ""))));
    }

    /** The values at this path, with a JSON null for each branch on which it is missing. */
    public List<Json> valuesIn(Call call) {
        var found = new ArrayList<Json>();
        collect(steps.get(0).equals("params") ? call.params() : call.context(), 1, found);
        return found;
    }

    private void collect(@Nullable Json value, int step, List<Json> found) {
        if (value != null && step == steps.size()) {
            found.add(value);
        } else if (value instanceof Json.Arr array && !array.items().isEmpty()) {
            for (Json item : array.items()) collect(item, step, found);
        } else if (value instanceof Json.Obj object) {
            collect(object.members().get(steps.get(step)), step + 1, found);
        } else {
            found.add(new Json.Null());
        }
    }
}
