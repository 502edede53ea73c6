package dev.nodgate.events.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializerProvider;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;

/** Moves {@link Json} in and out of Jackson's streams. */
public final class JsonCodec {
    private JsonCodec() {}

    /** Reads the value at the parser's current token, refusing what RFC 8785 cannot hash. */
    public static Json read(JsonParser in) throws IOException {
        JsonToken token = in.currentToken();
        if (token == null) throw new JsonParseException(in, "There is no JSON value");
        return switch (token) {
            case START_OBJECT -> readObject(in);
            case START_ARRAY -> readArray(in);
            case VALUE_STRING -> new Json.Str(wellFormed(in, in.getText()));
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> readNumber(in);
            case VALUE_TRUE, VALUE_FALSE -> new Json.Bool(token == JsonToken.VALUE_TRUE);
            case VALUE_NULL -> new Json.Null();
            default -> throw new JsonParseException(in, "Unexpected " + token);
        };
    }

    private static Json readObject(JsonParser in) throws IOException {
        var members = new LinkedHashMap<String, Json>();
        for (String key = in.nextFieldName(); key != null; key = in.nextFieldName()) {
            if (members.containsKey(wellFormed(in, key))) throw new JsonParseException(in, "Duplicate key");
            in.nextToken();
            members.put(key, read(in));
        }
        return new Json.Obj(members);
    }

    private static Json readArray(JsonParser in) throws IOException {
        var items = new ArrayList<Json>();
        while (in.nextToken() != JsonToken.END_ARRAY) items.add(read(in));
        return new Json.Arr(items);
    }

    private static Json readNumber(JsonParser in) throws IOException {
        var number = new Json.Num(in.getText());
        if (!number.isWhole() && Double.isInfinite(Double.parseDouble(number.literal()))) {
            throw new JsonParseException(in, "A number is too large for a double");
        }
        return number;
    }

    private static String wellFormed(JsonParser in, String text) throws JsonParseException {
        for (int i = 0; i < text.length(); i++) {
            if (Character.isSurrogate(text.charAt(i)) && !Character.isSupplementaryCodePoint(text.codePointAt(i++))) {
                throw new JsonParseException(in, "A string holds a lone surrogate");
            }
        }
        return text;
    }

    private static void write(Json value, JsonGenerator out) throws IOException {
        if (value instanceof Json.Str text) {
            out.writeString(text.value());
        } else if (value instanceof Json.Num number) {
            out.writeNumber(number.literal());
        } else if (value instanceof Json.Obj object) {
            out.writeStartObject();
            for (var member : object.members().entrySet()) {
                out.writeFieldName(member.getKey());
                write(member.getValue(), out);
            }
            out.writeEndObject();
        } else if (value instanceof Json.Arr array) {
            out.writeStartArray();
            for (Json item : array.items()) write(item, out);
            out.writeEndArray();
        } else if (value instanceof Json.Bool bool) {
            out.writeBoolean(bool.value());
        } else {
            out.writeNull();
        }
    }

    public static final class Reader extends JsonDeserializer<Json> {
        @Override
        public Json deserialize(JsonParser in, DeserializationContext context) throws IOException {
            return read(in);
        }
    }

    public static final class Writer extends JsonSerializer<Json> {
        @Override
        public void serialize(Json value, JsonGenerator out, SerializerProvider provider) throws IOException {
            write(value, out);
        }
    }
}
