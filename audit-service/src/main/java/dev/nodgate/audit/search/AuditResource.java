package dev.nodgate.audit.search;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nodgate.api.AuditEntry;
import dev.nodgate.api.AuditSize;
import dev.nodgate.api.Page;
import dev.nodgate.audit.log.LogWriter;
import dev.nodgate.events.json.Json;
import dev.nodgate.events.json.Wire;
import dev.nodgate.kit.http.AuditQuery;
import dev.nodgate.kit.http.FromDashboard;
import dev.nodgate.kit.http.Listing;
import dev.nodgate.kit.http.Params;
import dev.nodgate.kit.store.Database;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.StreamingOutput;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/audit")
@FromDashboard
public class AuditResource {
    private static final String SELECT =
            "select seq, leaf, (select content from contents where seq = leaves.seq) from leaves";

    /** Word for word the condition of the index that serves it. */
    private static final String IS_VIOLATION =
            "(type in ('action.claim_refused', 'action.violated') or (type = 'action.judged' and outcome in ('blocked', 'denied')))";

    private record Stored(long seq, byte[] leaf, byte @Nullable [] content) {
        AuditEntry entry() {
            return new AuditEntry(
                    seq, Wire.read(leaf, Json.class), content == null ? null : Wire.read(content, Json.class));
        }

        void writeLine(OutputStream out) throws IOException {
            out.write("{\"leaf\":".getBytes(UTF_8));
            out.write(leaf);
            out.write(",\"content\":".getBytes(UTF_8));
            out.write(content == null ? "null".getBytes(UTF_8) : content);
            out.write("}\n".getBytes(UTF_8));
        }
    }

    private final Database database;

    AuditResource(Database database) {
        this.database = database;
    }

    /** Newest first. */
    @GET
    public Page<AuditEntry> list(@BeanParam AuditQuery query) {
        return search(query, false);
    }

    @GET
    @Path("/violations")
    public Page<AuditEntry> violations(@BeanParam AuditQuery query) {
        return search(query, true);
    }

    private Page<AuditEntry> search(AuditQuery query, boolean onlyViolations) {
        var listing = new Listing(SELECT)
                .matching("type", query.type())
                .matching("agent", query.agent())
                .matching("tool", query.tool())
                .matching("outcome", query.outcome())
                .matching("rule", query.rule())
                .matching("operator", query.operator());
        if (onlyViolations) listing.where(IS_VIOLATION);
        if (query.actionId() != null) listing.where("action_id = ?", Params.actionId(query.actionId()));
        if (query.from() != null) listing.where("at >= ?", Params.time("from", query.from()));
        if (query.to() != null) listing.where("at < ?", Params.time("to", query.to()));
        if (query.cursor() != null)
            listing.where("seq < ?", Params.number("cursor", query.cursor(), 0, Long.MAX_VALUE, 0));
        Page<Stored> page = read(listing, "seq desc", Listing.limit(query.limit()));
        return new Page<>(page.items().stream().map(Stored::entry).toList(), page.next());
    }

    @GET
    @Path("/size")
    public AuditSize size() {
        return new AuditSize(database.read(LogWriter::size));
    }

    /** Page by page, so that a slow reader holds neither a transaction nor much memory. */
    @GET
    @Path("/export")
    @Produces(AuditEntry.EXPORT_MEDIA_TYPE)
    public StreamingOutput export(@RestQuery @Nullable String size) {
        long held = size().size();
        long end = Params.number("size", size, 0, held, held);
        return output -> {
            var out = new BufferedOutputStream(output, 64 << 10);
            for (long next = 0; next < end; ) {
                long last = Math.min(next + Listing.MAX_LIMIT, end) - 1;
                var listing = new Listing(SELECT).where("seq between ? and ?", next, last);
                Page<Stored> page = read(listing, "seq", Listing.MAX_LIMIT);
                for (Stored entry : page.items()) entry.writeLine(out);
                next = page.next() == null ? last + 1 : Long.parseLong(page.next()) + 1;
            }
            out.flush();
        };
    }

    private Page<Stored> read(Listing listing, String order, int limit) {
        return listing.read(database, order, limit, (row, context) -> {
            byte[] content = row.getBytes(3);
            var stored = new Stored(row.getLong(1), row.getBytes(2), content);
            return new Listing.Item<>(stored, String.valueOf(stored.seq()), content == null ? 0 : content.length);
        });
    }
}
