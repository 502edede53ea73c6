package dev.nodgate.audit.log;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.google.common.hash.Hashing;
import dev.nodgate.events.Entropy;
import dev.nodgate.events.Event;
import dev.nodgate.events.json.Wire;
import dev.nodgate.kit.http.Params;
import dev.nodgate.kit.messaging.Delivery;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jboss.logging.Logger;

/**
 * Turns records into entries. It cuts an event's bytes apart rather than rewriting them, so nothing is altered, and
 * an event of a type that this release does not know is logged all the same.
 */
public final class Projection {
    private static final Logger LOG = Logger.getLogger(Projection.class);
    private static final int SALT_BYTES = 16;
    private static final byte[] SALT_KEY = "{\"salt\":\"".getBytes(UTF_8);
    private static final byte[] HASH_KEY = ",\"content_hash\":\"".getBytes(UTF_8);

    private record Unreadable(int v, String type, Instant at, String topic, String recordId, Raw content) {}

    private record Raw(String base64) {}

    private Projection() {}

    public static List<Entry> entriesOf(Delivery delivery) {
        try {
            List<Entry> entries = split(delivery.payload());
            // An erasure from a topic would excuse missing content.
            for (Entry entry : entries)
                EventBytes.require(!entry.facets().type().startsWith(Notes.PREFIX));
            return entries;
        } catch (IOException | RuntimeException e) {
            LOG.errorf("Record %s of %s is unreadable; logging its bytes", delivery.id(), delivery.topic());
            var raw = new Raw(Base64.getEncoder().encodeToString(delivery.payload()));
            var note = new Unreadable(
                    Event.FORMAT_VERSION, "record.unreadable", Instant.now(), delivery.topic(), delivery.id(), raw);
            return own(note);
        }
    }

    static List<Entry> own(Record note) {
        try {
            return split(Wire.bytes(note));
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
    }

    private static List<Entry> split(byte[] lines) throws IOException {
        var entries = new ArrayList<Entry>();
        // Events that commit together share a millisecond or two, and parsing a time is slow.
        var times = new HashMap<String, Instant>();
        try (JsonParser in = Wire.mapper().createParser(lines)) {
            while (in.nextToken() != null) entries.add(new EventBytes(in, lines, times).toEntry());
        }
        if (entries.isEmpty()) throw new IOException("The record is empty");
        return entries;
    }

    /** One event within a record. Its {@code content}, if it has any, is its last member. */
    private static final class EventBytes {
        private final JsonParser in;
        private final byte[] bytes;
        private final Map<String, String> texts = new HashMap<>();
        private final Map<String, Instant> times;
        private final int start;
        private final int headEnd;
        private int contentStart;
        private int contentEnd;
        private boolean inSession;

        EventBytes(JsonParser in, byte[] bytes, Map<String, Instant> times) throws IOException {
            this.times = times;
            this.in = in;
            this.bytes = bytes;
            require(in.currentToken() == JsonToken.START_OBJECT);
            start = offset();
            int line = in.currentTokenLocation().getLineNr();
            String name = in.nextFieldName();
            for (; name != null && !name.equals("content"); name = in.nextFieldName()) readFacet(name);
            headEnd = name == null ? offset() : readContent();
            // An export holds one entry a line.
            require(in.currentTokenLocation().getLineNr() == line);
        }

        private void readFacet(String name) throws IOException {
            in.nextToken();
            switch (name) {
                case "at", "type", "action_id", "agent", "tool", "outcome", "rule", "operator" -> {
                    require(in.currentToken() == JsonToken.VALUE_STRING
                            && in.getText().indexOf(0) < 0);
                    require(texts.put(name, in.getText()) == null);
                }
                case "in_session" -> inSession = in.getBooleanValue();
                default -> in.skipChildren();
            }
        }

        /** Returns where the members before it end. */
        private int readContent() throws IOException {
            int comma = offset();
            while (bytes[comma] != ',') comma--;
            require(comma > start && in.nextToken() == JsonToken.START_OBJECT);
            contentStart = offset() + 1;
            boolean isEmpty = in.nextToken() == JsonToken.END_OBJECT;
            for (; in.currentToken() != JsonToken.END_OBJECT; in.nextToken()) in.skipChildren();
            contentEnd = isEmpty ? contentStart : offset();
            require(in.nextToken() == JsonToken.END_OBJECT);
            return comma;
        }

        Entry toEntry() {
            int members = contentEnd - contentStart;
            var content = ByteBuffer.allocate(SALT_KEY.length + 2 * SALT_BYTES + 2 + (members == 0 ? 0 : members + 1));
            content.put(SALT_KEY).put(hex(Entropy.bytes(SALT_BYTES))).put((byte) '"');
            if (members > 0) content.put((byte) ',').put(bytes, contentStart, members);
            content.put((byte) '}');
            byte[] hash = hex(Hashing.sha256().hashBytes(content.array()).asBytes());
            var leaf = ByteBuffer.allocate(headEnd - start + HASH_KEY.length + hash.length + 2);
            leaf.put(bytes, start, headEnd - start)
                    .put(HASH_KEY)
                    .put(hash)
                    .put((byte) '"')
                    .put((byte) '}');
            return new Entry(facets(), leaf.array(), content.array());
        }

        private Entry.Facets facets() {
            String actionId = texts.get("action_id");
            return new Entry.Facets(
                    timeOf(requireNonNull(texts.get("at"))),
                    requireNonNull(texts.get("type")),
                    actionId == null ? null : UUID.fromString(actionId),
                    texts.get("agent"),
                    texts.get("tool"),
                    texts.get("outcome"),
                    texts.get("rule"),
                    texts.get("operator"),
                    inSession);
        }

        private Instant timeOf(String text) {
            return times.computeIfAbsent(text, unparsed -> Params.time("at", unparsed));
        }

        private int offset() {
            return (int) in.currentTokenLocation().getByteOffset();
        }

        private static byte[] hex(byte[] raw) {
            return HexFormat.of().formatHex(raw).getBytes(UTF_8);
        }

        private static void require(boolean condition) throws IOException {
            if (!condition) throw new IOException("Not an event");
        }
    }
}
