package dev.nodgate.approval.sessions;

import dev.nodgate.api.Page;
import dev.nodgate.api.SessionView;
import dev.nodgate.approval.ApprovalSettings;
import dev.nodgate.events.Event;
import dev.nodgate.events.SessionEvent;
import dev.nodgate.events.json.Wire;
import dev.nodgate.kit.http.AgentQuery;
import dev.nodgate.kit.http.FromDashboard;
import dev.nodgate.kit.http.Listing;
import dev.nodgate.kit.http.Params;
import dev.nodgate.kit.store.Database;
import dev.nodgate.kit.store.Tx;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.util.UUID;

@Path("/sessions")
@FromDashboard
public class SessionResource {
    public static final String FORGOTTEN = "seen_at < now() - interval '24 hours'";

    private final Database database;
    private final String status;

    SessionResource(Database database, ApprovalSettings settings) {
        this.database = database;
        status = "case when closed then 'closed' when seen_at < now() - interval '"
                + settings.sessionStaleAfter().toMillis() + " milliseconds' then 'stale' else 'active' end";
    }

    public static void follow(Tx tx, Event event) {
        if (!(event instanceof SessionEvent session)) return;
        tx.sql()
                .execute(
                        """
                insert into sessions values (?, ?, ?, ?, ?, ?, ?)
                on conflict (id) do update set closed = excluded.closed, seen_at = excluded.seen_at, claims = excluded.claims""",
                        session.sessionId(),
                        session.agent(),
                        session instanceof SessionEvent.Closed,
                        session.at(),
                        session.at(),
                        session.kind(),
                        Wire.bytes(session.content()));
    }

    /** Closed ones are left out unless they are asked for. The latest to open comes first. */
    @GET
    public Page<SessionView> list(@BeanParam AgentQuery query) {
        var listing = new Listing("select id, " + status + ", agent, kind, claims, opened_at, seen_at from sessions")
                .matching("agent", query.agent());
        if (query.status() == null) listing.where("not closed");
        else
            listing.where(
                    status + " = ?",
                    Params.word("status", query.status(), SessionView.State.class)
                            .word());
        if (query.cursor() != null)
            listing.where(
                    "(opened_at, id) < (?, ?)", Params.cursorTime(query.cursor()), Params.cursorId(query.cursor()));
        return listing.read(database, "opened_at desc, id desc", Listing.limit(query.limit()), (row, context) -> {
            byte[] stored = row.getBytes(5);
            SessionEvent.Claims claims = Wire.read(stored, SessionEvent.Claims.class);
            var view = new SessionView(
                    row.getObject(1, UUID.class),
                    Params.word("status", row.getString(2), SessionView.State.class),
                    row.getString(3),
                    row.getString(4),
                    claims.worktree(),
                    claims.scopes(),
                    row.getTimestamp(6).toInstant(),
                    row.getTimestamp(7).toInstant());
            return new Listing.Item<>(view, view.openedAt() + "_" + view.id(), stored.length);
        });
    }
}
