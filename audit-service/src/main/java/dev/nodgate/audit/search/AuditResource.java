package dev.nodgate.audit.search;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nodgate.api.AuditEntry;
import dev.nodgate.api.AuditSize;
import dev.nodgate.api.Page;
import dev.nodgate.audit.log.LogWriter;
import dev.nodgate.audit.log.Notes;
import dev.nodgate.audit.log.StoredLine;
import dev.nodgate.evidence.log.Columns;
import dev.nodgate.kit.http.AuditQuery;
import dev.nodgate.kit.http.Caller;
import dev.nodgate.kit.http.ExportFormat;
import dev.nodgate.kit.http.FromDashboard;
import dev.nodgate.kit.http.Listing;
import dev.nodgate.kit.http.Params;
import dev.nodgate.kit.store.Database;
import dev.nodgate.kit.store.Store;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.StreamingOutput;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.function.Supplier;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/audit")
@FromDashboard
public class AuditResource {
    private final Database database;
    private final Store store;
    private final Caller caller;

    AuditResource(Database database, Store store, Caller caller) {
        this.database = database;
        this.store = store;
        this.caller = caller;
    }

    /** Newest first. */
    @GET
    public Page<AuditEntry> list(@BeanParam AuditQuery query) {
        return search(new Filter(query, false));
    }

    @GET
    @Path("/violations")
    public Page<AuditEntry> violations(@BeanParam AuditQuery query) {
        return search(new Filter(query, true));
    }

    private Page<AuditEntry> search(Filter filter) {
        Page<StoredLine> page = Search.page(database, filter);
        return new Page<>(page.items().stream().map(StoredLine::entry).toList(), page.next());
    }

    @GET
    @Path("/size")
    public AuditSize size() {
        return new AuditSize(database.read(LogWriter::size));
    }

    /** Page by page, so that a slow reader holds neither a transaction nor much memory. It is logged before it starts. */
    @GET
    @Path("/export")
    @Produces(MediaType.APPLICATION_OCTET_STREAM)
    public StreamingOutput export(
            @BeanParam AuditQuery query, @RestQuery @Nullable String size, @RestQuery @Nullable String format) {
        ExportFormat form = ExportFormat.named(format);
        Supplier<Listing> listing = () -> new Filter(query, false).onLeaves(StoredLine.SELECT);
        // A bad filter is refused now, while there is still a status to refuse it with.
        Listing unused = listing.get();
        String operator = caller.get().name();
        long end = store.changeAndWait(tx -> {
            long held = LogWriter.size(tx.sql());
            long covered = Params.number("size", size, 0, held, held + 1);
            Notes.exported(tx, operator, covered, form.word(), query);
            return covered;
        });
        return output -> {
            var out = new BufferedOutputStream(output, 64 << 10);
            if (form == ExportFormat.CSV) out.write(Columns.csvHeader().getBytes(UTF_8));
            StoredLine.forEach(database, listing, 0, end, stored -> write(stored, form, out));
            out.flush();
        };
    }

    private static void write(StoredLine stored, ExportFormat form, OutputStream out) {
        try {
            if (form == ExportFormat.CSV) {
                out.write(Columns.csv(Columns.of(stored.seq(), stored.line())).getBytes(UTF_8));
            } else {
                out.write(stored.line().bytes());
                out.write('\n');
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
