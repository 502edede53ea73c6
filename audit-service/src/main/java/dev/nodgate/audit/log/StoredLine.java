package dev.nodgate.audit.log;

import dev.nodgate.api.AuditEntry;
import dev.nodgate.api.Page;
import dev.nodgate.events.json.Json;
import dev.nodgate.events.json.Wire;
import dev.nodgate.evidence.log.LogLine;
import dev.nodgate.kit.http.Listing;
import dev.nodgate.kit.store.Database;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jdbi.v3.core.Handle;

/** An entry as the database holds it. */
public record StoredLine(long seq, LogLine line) {
    public static final String SELECT =
            "select seq, leaf, (select content from contents where seq = leaves.seq) from leaves";

    /** A page of entries ends early rather than grow large, so a range is read as several. */
    public static void forEach(
            Database database, Supplier<Listing> listing, long from, long to, Consumer<StoredLine> reader) {
        for (long next = from; next < to; ) {
            long end = Math.min(next + Segments.SIZE, to);
            Page<StoredLine> page = read(
                    database, listing.get().where("seq >= ? and seq < ?", next, end), "seq", Listing.MAX_LIMIT * 10);
            page.items().forEach(reader);
            next = page.next() == null ? end : Long.parseLong(page.next()) + 1;
        }
    }

    public static Page<StoredLine> read(Database database, Listing listing, String order, int limit) {
        return listing.read(database, order, limit, (row, context) -> {
            var line = new LogLine(row.getBytes(2), row.getBytes(3));
            long seq = row.getLong(1);
            return new Listing.Item<>(
                    new StoredLine(seq, line),
                    String.valueOf(seq),
                    line.leaf().length + (line.content() == null ? 0 : line.content().length));
        });
    }

    /** With no limit on their size, for a condition that few entries meet. */
    public static List<StoredLine> where(Handle sql, String condition, Object... arguments) {
        return sql.select(SELECT + " where " + condition + " order by seq", arguments)
                .map((row, context) -> new StoredLine(row.getLong(1), new LogLine(row.getBytes(2), row.getBytes(3))))
                .list();
    }

    /** The audit service's own entries of one type. */
    public static List<StoredLine> notes(Handle sql, String type) {
        return where(sql, "type like 'audit.%' and type = ?", type);
    }

    public AuditEntry entry() {
        byte[] content = line.content();
        return new AuditEntry(
                seq, Wire.read(line.leaf(), Json.class), content == null ? null : Wire.read(content, Json.class));
    }
}
