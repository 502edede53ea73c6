package dev.nodgate.events.json;

import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A JSON value. Unlike Jackson's tree it keeps each number as it was written, so evidence is never rounded. */
@JsonSerialize(using = JsonCodec.Writer.class)
@JsonDeserialize(using = JsonCodec.Reader.class)
public sealed interface Json {

    /** Members keep the order in which they were written. */
    record Obj(Map<String, Json> members) implements Json {
        public static final Obj EMPTY = new Obj(Map.of());

        public Obj with(String key, Json value) {
            var changed = new LinkedHashMap<>(members);
            changed.put(key, value);
            return new Obj(changed);
        }
    }

    record Arr(List<Json> items) implements Json {}

    record Str(String value) implements Json {}

    record Num(String literal) implements Json {
        /** Whether it was written without a fraction or an exponent. */
        public boolean isWhole() {
            return literal.indexOf('.') < 0 && literal.indexOf('e') < 0 && literal.indexOf('E') < 0;
        }
    }

    record Bool(boolean value) implements Json {}

    record Null() implements Json {}
}
