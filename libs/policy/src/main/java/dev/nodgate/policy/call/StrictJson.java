package dev.nodgate.policy.call;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.google.common.base.Utf8;
import dev.nodgate.events.json.Json;
import dev.nodgate.events.json.JsonCodec;
import java.io.IOException;
import java.util.regex.Pattern;

/** Parses JSON that every parser reads alike: well-formed UTF-8, no duplicate keys, no lone surrogates. */
public final class StrictJson {
    public static final int DEFAULT_MAX_NESTING = 64;

    public static final StrictJson STANDARD = new StrictJson(DEFAULT_MAX_NESTING);

    private static final Pattern QUOTED_TOKEN = Pattern.compile("token '[^']*'");

    private final JsonFactory factory;
    private final int maxNesting;

    public StrictJson(int maxNesting) {
        this.maxNesting = maxNesting;
        factory = JsonFactory.builder()
                .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxNestingDepth(maxNesting)
                        .maxNameLength(Integer.MAX_VALUE)
                        .build())
                .build();
    }

    public Json parse(byte[] bytes) {
        // UTF-16 text of ASCII is also valid UTF-8, and Jackson would detect and read it.
        if (!Utf8.isWellFormed(bytes) || (bytes.length > 1 && (bytes[0] == 0 || bytes[1] == 0)))
            throw new BadInput("invalid_json", "The JSON is not valid UTF-8.");
        try (JsonParser in = factory.createParser(bytes)) {
            return parseWhole(in);
        } catch (IOException e) {
            throw new BadInput("invalid_json", "The JSON is not valid UTF-8.");
        }
    }

    private Json parseWhole(JsonParser in) throws IOException {
        try {
            in.nextToken();
            Json value = JsonCodec.read(in);
            if (in.nextToken() != null) throw new JsonParseException(in, "More follows the JSON value");
            return value;
        } catch (JsonProcessingException e) {
            if (in.getParsingContext().getNestingDepth() > maxNesting) {
                throw new BadInput("too_deep", "The JSON is nested more than " + maxNesting + " levels deep.");
            }
            if (e instanceof StreamConstraintsException)
                throw new BadInput("invalid_json", "A number has more than 1,000 digits.");
            String cause = QUOTED_TOKEN.matcher(e.getOriginalMessage()).replaceAll("token");
            JsonLocation at = in.currentLocation();
            throw new BadInput(
                    "invalid_json", "%s, at line %d, column %d.".formatted(cause, at.getLineNr(), at.getColumnNr()));
        }
    }
}
