package dev.nodgate.client;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.jr.ob.JSON;
import java.io.IOException;
import java.util.Map;

/** JSON in and out, with numbers kept exact. */
final class Codec {
    private static final JSON STRICT = JSON.std.with(
            JSON.Feature.WRITE_NULL_PROPERTIES,
            JSON.Feature.FAIL_ON_UNKNOWN_TYPE_WRITE,
            JSON.Feature.FAIL_ON_DUPLICATE_MAP_KEYS,
            JSON.Feature.USE_BIG_DECIMAL_FOR_FLOATS);

    private Codec() {}

    static Map<String, Object> readObject(byte[] json) throws IOException {
        try (JsonParser in = STRICT.getStreamingFactory().createParser(json)) {
            if (in.nextToken() != JsonToken.START_OBJECT) throw new IOException("It is not a JSON object");
            Map<String, Object> object = STRICT.mapFrom(in);
            if (in.nextToken() != null) throw new IOException("More follows the JSON object");
            return object;
        }
    }

    static byte[] write(Object value) {
        try {
            return STRICT.asBytes(value);
        } catch (IOException e) {
            throw new IllegalArgumentException("The call cannot be written as JSON", e);
        }
    }
}
