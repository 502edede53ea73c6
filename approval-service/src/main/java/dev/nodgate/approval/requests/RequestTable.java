package dev.nodgate.approval.requests;

import dev.nodgate.api.ApprovalView;
import dev.nodgate.api.Operator;
import dev.nodgate.api.Page;
import dev.nodgate.api.Vote;
import dev.nodgate.approval.freezes.FreezeSweep;
import dev.nodgate.events.CallContent;
import dev.nodgate.events.Freeze;
import dev.nodgate.events.Status;
import dev.nodgate.events.Step;
import dev.nodgate.events.json.Wire;
import dev.nodgate.kit.http.ApprovalQuery;
import dev.nodgate.kit.http.Listing;
import dev.nodgate.kit.http.Params;
import dev.nodgate.kit.http.Problem;
import dev.nodgate.kit.store.Database;
import dev.nodgate.kit.store.Plain;
import dev.nodgate.kit.store.StateRows;
import dev.nodgate.kit.store.Tx;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;

/** The SQL for requests. */
public final class RequestTable {
    private static final String SELECT_VIEW = "select state, content from approval_requests";

    public static final StateRows<Request> ROWS = new StateRows<>("approval_requests", Request.class);

    private RequestTable() {}

    static void insert(Tx tx, Step<Request> opened, CallContent content) {
        Request request = opened.state();
        if (ROWS.find(tx, request.id()).isPresent()) return;
        tx.defer(
                "insert into approval_requests values (?, ?, ?, ?, ?, null, ?, ?, ?, ?)",
                request.id(),
                request.agent(),
                request.tool(),
                request.status().word(),
                request.expiresAt(),
                Wire.bytes(request),
                Wire.bytes(content),
                shortOf(request),
                notFor(request));
        ROWS.written(tx, request.id(), request);
        opened.events().forEach(tx::publish);
    }

    static Request save(Tx tx, Step<Request> step) {
        Request request = step.state();
        if (step.events().isEmpty()) return request;
        Request.Ending ending = request.ending();
        tx.defer(
                "update approval_requests set status = ?, ended_at = ?, state = ?, short_of = ?, not_for = ? where id = ?",
                request.status().word(),
                ending == null ? null : ending.at(),
                Wire.bytes(request),
                shortOf(request),
                notFor(request),
                request.id());
        ROWS.written(tx, request.id(), request);
        step.events().forEach(tx::publish);
        return request;
    }

    private static String[] shortOf(Request request) {
        return request.terms().shortOf(request.votes()).toArray(String[]::new);
    }

    private static String[] notFor(Request request) {
        return Stream.concat(
                        request.terms().demand().barred().stream(),
                        request.votes().stream().map(Vote::operator))
                .map(name -> name.toLowerCase(Locale.ROOT))
                .toArray(String[]::new);
    }

    static List<Request> frozen(Handle sql, Freeze freeze, int limit) {
        return select(sql, FreezeSweep.COVERS + " limit ?", freeze.agent(), limit);
    }

    static List<Request> due(Handle sql, int limit) {
        return select(sql, "status = 'pending' and expires_at <= now() order by expires_at limit ?", limit);
    }

    private static List<Request> select(Handle sql, String condition, Object... arguments) {
        return Plain.records(sql, Request.class, "select state from approval_requests where " + condition, arguments);
    }

    static Map<UUID, CallContent> contents(Handle sql, Set<UUID> ids) {
        return Plain.byId(sql, CallContent.class, "select id, content from approval_requests where id = any (?)", ids);
    }

    static long countPending(Handle sql) {
        return Plain.number(sql, "select count(*) from approval_requests where status = 'pending'");
    }

    /** Ids sort by time. */
    static Optional<UUID> oldestPending(Handle sql) {
        return sql.select("select min(id::text)::uuid from approval_requests where status = 'pending'")
                .mapTo(UUID.class)
                .findOne();
    }

    static Optional<ApprovalView> view(Handle sql, UUID id) {
        return sql.select(SELECT_VIEW + " where id = ?", id)
                .map((row, context) -> item(row).value())
                .findOne();
    }

    /** Pending requests come soonest deadline first; any other list is newest first. */
    static Page<ApprovalView> list(Database database, ApprovalQuery query, Operator operator) {
        boolean mine = Params.flag("mine", query.mine());
        Status status = query.status() == null
                ? (mine ? Status.PENDING : null)
                : Params.word("status", query.status(), Status.class);
        if (status == Status.ALLOWED || status == Status.CLAIMED) {
            throw Problem.invalid("No request is " + status.word() + " here; filter the audit log by that outcome.");
        }
        String cursor = query.cursor();
        int limit = Listing.limit(query.limit());
        var listing = new Listing(SELECT_VIEW).matching("agent", query.agent()).matching("tool", query.tool());
        // Written out, so that the planner can use the index of pending requests.
        if (status != null) listing.where("status = '" + status.word() + "'");
        if (mine)
            listing.where(
                    "(cardinality(short_of) = 0 or short_of && ?::text[]) and ? <> all (not_for)",
                    operator.groups().toArray(String[]::new),
                    operator.name().toLowerCase(Locale.ROOT));
        boolean soonestFirst = status == Status.PENDING;
        if (cursor != null) {
            UUID id = Params.cursorId(cursor);
            if (soonestFirst) listing.where("(expires_at, id) > (?, ?)", Params.cursorTime(cursor), id);
            else listing.where("id < ?", id);
        }
        return listing.read(database, soonestFirst ? "expires_at, id" : "id desc", limit, (row, context) -> item(row));
    }

    private static Listing.Item<ApprovalView> item(ResultSet row) throws SQLException {
        Request request = Wire.read(row.getBytes(1), Request.class);
        byte[] content = row.getBytes(2);
        return new Listing.Item<>(
                RequestView.of(request, Wire.read(content, CallContent.class)),
                request.expiresAt() + "_" + request.id(),
                content.length);
    }
}
