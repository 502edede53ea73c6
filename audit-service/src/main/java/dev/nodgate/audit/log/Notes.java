package dev.nodgate.audit.log;

import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import dev.nodgate.events.Event;
import dev.nodgate.evidence.log.Leaf;
import dev.nodgate.evidence.notes.VerifierKey;
import dev.nodgate.kit.http.AuditQuery;
import dev.nodgate.kit.messaging.Hole;
import dev.nodgate.kit.store.Tx;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The entries that the audit service writes about the log itself. No topic can carry their types. */
public final class Notes {
    static final String PREFIX = "audit.";
    public static final String KEY_ADDED = PREFIX + "key_added";
    public static final String HOLE = PREFIX + "hole";

    @JsonPropertyOrder({"type", "v", "id", "at"})
    private record Note(
            String type,
            int v,
            UUID id,
            Instant at,
            @Nullable String operator,
            @Nullable String key,
            @Nullable Long size,
            @Nullable List<Leaf.Span> entries,
            @Nullable Hole hole,
            @Nullable Record content) {}

    private record Reason(String reason) {}

    private record Export(String format, AuditQuery filters) {}

    private Notes() {}

    /** With no operator, it was the retention period. */
    public static void erased(Tx tx, @Nullable String operator, List<Leaf.Span> entries, String reason) {
        append(
                tx,
                new Note(
                        Leaf.ERASURE,
                        Event.FORMAT_VERSION,
                        tx.moment().newId(),
                        tx.now(),
                        operator,
                        null,
                        null,
                        entries,
                        null,
                        new Reason(reason)));
    }

    public static void exported(Tx tx, String operator, long size, String format, AuditQuery filters) {
        append(
                tx,
                new Note(
                        PREFIX + "exported",
                        Event.FORMAT_VERSION,
                        tx.moment().newId(),
                        tx.now(),
                        operator,
                        null,
                        size,
                        null,
                        null,
                        new Export(format, filters)));
    }

    public static void keyAdded(Tx tx, @Nullable String operator, VerifierKey key) {
        append(
                tx,
                new Note(
                        KEY_ADDED,
                        Event.FORMAT_VERSION,
                        tx.moment().newId(),
                        tx.now(),
                        operator,
                        key.toString(),
                        null,
                        null,
                        null,
                        null));
    }

    public static void hole(Tx tx, Hole hole) {
        append(
                tx,
                new Note(
                        HOLE, Event.FORMAT_VERSION, tx.moment().newId(), tx.now(), null, null, null, null, hole, null));
    }

    private static void append(Tx tx, Note note) {
        LogWriter.append(tx, List.of(Projection.own(note)));
    }
}
