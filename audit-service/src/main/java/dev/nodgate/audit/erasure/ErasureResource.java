package dev.nodgate.audit.erasure;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Iterables;
import dev.nodgate.api.Erased;
import dev.nodgate.api.ErasurePreview;
import dev.nodgate.api.ErasureRequest;
import dev.nodgate.audit.log.LogWriter;
import dev.nodgate.audit.log.StoredLine;
import dev.nodgate.audit.search.Filter;
import dev.nodgate.events.json.Wire;
import dev.nodgate.evidence.log.Leaf;
import dev.nodgate.kit.http.AuditQuery;
import dev.nodgate.kit.http.Caller;
import dev.nodgate.kit.http.FromDashboard;
import dev.nodgate.kit.http.Listing;
import dev.nodgate.kit.http.Params;
import dev.nodgate.kit.http.Problem;
import dev.nodgate.kit.store.Database;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.Query;

@Path("/audit")
@FromDashboard
public class ErasureResource {
    private static final int MAX_PER_CALL = 20 * Eraser.BATCH;
    private static final int EXAMPLES = 5;
    /** A short number would be found in these by chance. */
    private static final String RANDOM_DIGITS =
            "^[{]\"salt\":\"[0-9a-f]+\"|\"params_hash\":\"[a-z0-9-]+:[0-9a-f]{64}\"";

    private static final int MAX_REASON_LENGTH = 10_000;

    private final Eraser eraser;
    private final Database database;
    private final Caller caller;

    ErasureResource(Eraser eraser, Database database, Caller caller) {
        this.eraser = eraser;
        this.database = database;
        this.caller = caller;
    }

    @POST
    @Path("/erasure-previews")
    public ErasurePreview preview(byte[] json) {
        ErasureRequest request = parse(json);
        long before = before(request);
        return database.read(sql -> select(
                        sql,
                        request,
                        before,
                        "select count(*), count(distinct action_id), (array_agg(seq order by seq))[1 : " + EXAMPLES
                                + "] from doomed")
                .map((row, context) -> new ErasurePreview(
                        row.getLong(1),
                        row.getLong(2),
                        before,
                        row.getArray(3) == null
                                ? List.of()
                                : StoredLine.where(
                                                sql,
                                                "seq = any (?)",
                                                row.getArray(3).getArray())
                                        .stream()
                                        .map(StoredLine::entry)
                                        .toList()))
                .one());
    }

    @POST
    @Path("/erasures")
    public Erased erase(byte[] json) {
        ErasureRequest request = parse(json);
        String reason = requireNonNullElse(request.reason(), "");
        if (reason.isBlank() || reason.length() > MAX_REASON_LENGTH) {
            throw Problem.invalid("An erasure needs a \"reason\", of at most " + MAX_REASON_LENGTH + " characters.");
        }
        long before = before(request);
        // Entries that match go last: once they are gone, nothing would lead to the rest of their actions.
        List<Long> seqs = database.read(sql -> select(
                        sql,
                        request,
                        before,
                        "select seq from doomed order by matches, seq limit " + (MAX_PER_CALL + 1))
                .mapTo(long.class)
                .list());
        long erased = 0;
        for (List<Long> batch : Iterables.partition(Iterables.limit(seqs, MAX_PER_CALL), Eraser.BATCH))
            erased += eraser.erase(batch, caller.get().name(), reason);
        return new Erased(erased, seqs.size() > MAX_PER_CALL);
    }

    private long before(ErasureRequest request) {
        return request.before() == null ? database.read(LogWriter::size) : request.before();
    }

    /** Runs a query over {@code doomed}: the entries to erase that still have their content. */
    private static Query select(Handle sql, ErasureRequest request, long before, String query) {
        var filters = new AuditQuery(
                request.actionId(),
                null,
                request.agent(),
                request.tool(),
                request.outcome(),
                request.rule(),
                request.operator(),
                request.from(),
                request.to(),
                null,
                null);
        boolean readsContent = request.run() != null || request.text() != null;
        Listing matched = new Filter(filters, false)
                .onLeaves("with matched as (select seq, action_id from leaves"
                        + (readsContent ? " join contents using (seq)" : ""))
                .where("seq < ?", before);
        if (request.text() != null) {
            byte[] text = inJson(request.text());
            matched.where(
                    "case when position(? in content) > 0 then position(? in convert_to(regexp_replace(convert_from(content, 'UTF8'), ?, '', 'g'), 'UTF8')) > 0 end",
                    text,
                    text,
                    RANDOM_DIGITS);
        }
        if (request.run() != null) {
            // PostgreSQL's JSON refuses an escaped NUL.
            matched.where(
                    "case when position(? in content) > 0 then replace(convert_from(content, 'UTF8'), 'u0000', 'u0020')::json ->> 'run' = ? end",
                    inJson(request.run()),
                    Params.text("run", request.run()).replace("u0000", "u0020"));
        }
        return matched.query(sql, """
                ), doomed as (
                  select seq, leaves.action_id, bool_or(matches) as matches
                  from (select seq, true as matches from matched
                        union all select leaves.seq, false from leaves where action_id in (select action_id from matched)) related
                  join leaves using (seq) join contents using (seq)
                  where seq < %d and type <> '%s' group by 1, 2)
                %s""".formatted(before, Leaf.ERASURE, query));
    }

    private static byte[] inJson(String text) {
        byte[] quoted = Wire.bytes(text);
        return Arrays.copyOfRange(quoted, 1, quoted.length - 1);
    }

    private static ErasureRequest parse(byte[] json) {
        ErasureRequest request = Params.body(json, ErasureRequest.class);
        List<String> filters = Stream.of(
                        request.actionId(),
                        request.run(),
                        request.text(),
                        request.agent(),
                        request.tool(),
                        request.outcome(),
                        request.rule(),
                        request.operator(),
                        request.from(),
                        request.to())
                .filter(Objects::nonNull)
                .toList();
        if (filters.isEmpty() || filters.stream().anyMatch(String::isBlank))
            throw Problem.invalid("Say what to erase: give at least one filter, and no empty one.");
        return request;
    }
}
