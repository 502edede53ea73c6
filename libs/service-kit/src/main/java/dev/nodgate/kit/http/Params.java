package dev.nodgate.kit.http;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.google.common.base.CaseFormat;
import com.google.common.primitives.Longs;
import dev.nodgate.events.Ids;
import dev.nodgate.events.Worded;
import dev.nodgate.events.json.Wire;
import java.io.IOException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.Arrays;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Reads path and query parameters, naming the one that is wrong. */
public final class Params {
    private Params() {}

    public static long number(String name, @Nullable String text, long least, long most, long otherwise) {
        if (text == null) return otherwise;
        Long number = Longs.tryParse(text);
        if (number != null && number >= least && number <= most) return number;
        String range = most == Long.MAX_VALUE ? least + " or more" : "from " + least + " to " + most;
        throw Problem.invalid("\"" + name + "\" must be a whole number, " + range + ".");
    }

    public static <E extends Enum<E> & Worded> E word(String name, String text, Class<E> type) {
        return Worded.find(type, text)
                .orElseThrow(() -> Problem.invalid("\"" + name + "\" must be one of: " + Worded.choices(type) + "."));
    }

    public static boolean flag(String name, @Nullable String text) {
        if (text == null || text.equalsIgnoreCase("false")) return false;
        if (text.equalsIgnoreCase("true")) return true;
        throw Problem.invalid("\"" + name + "\" must be true or false.");
    }

    public static Instant time(String name, String text) {
        try {
            // A browser's date field gives no zone, and the pages show UTC.
            Instant time = text.length() == "2030-01-31T09:00".length()
                    ? LocalDateTime.parse(text).toInstant(ZoneOffset.UTC)
                    : Instant.parse(text);
            if (Math.abs(time.getEpochSecond()) < 100_000_000_000L) return time;
        } catch (DateTimeParseException e) {
            // Answered below, like a time that the database cannot hold.
        }
        throw Problem.invalid("\"" + name + "\" must be a time such as 2030-01-31T09:00:00Z.");
    }

    public static String text(String name, String text) {
        if (text.indexOf(0) >= 0) throw Problem.invalid("\"" + name + "\" holds a NUL character.");
        return text;
    }

    public static UUID actionId(String text) {
        return id("an action", text);
    }

    public static UUID id(String what, String text) {
        return Ids.parse(text).orElseThrow(() -> Problem.notFound("That is not the id of " + what + "."));
    }

    /** A cursor is an id, or a time and an id with an underscore between. */
    public static UUID cursorId(String cursor) {
        return Ids.parse(cursor.substring(cursor.indexOf('_') + 1))
                .orElseThrow(() -> Problem.invalid("\"cursor\" must be the \"next\" of an earlier page."));
    }

    public static Instant cursorTime(String cursor) {
        return time("cursor", cursor.substring(0, Math.max(0, cursor.indexOf('_'))));
    }

    /** Refuses a field that the record does not have: ignoring a misspelt one could do more than was meant. */
    public static <T extends Record> T body(byte[] json, Class<T> type) {
        T body;
        try {
            body = Wire.mapper()
                    .readerFor(type)
                    .with(
                            DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES,
                            DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                    .with(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                    .readValue(json);
        } catch (IOException e) {
            body = null;
        }
        if (body != null) return body;
        String fields = Arrays.stream(type.getRecordComponents())
                .map(field -> CaseFormat.LOWER_CAMEL.to(CaseFormat.LOWER_UNDERSCORE, field.getName()))
                .collect(joining(", "));
        throw Problem.invalid("The body must be a JSON object with only these fields: " + fields + ".");
    }
}
