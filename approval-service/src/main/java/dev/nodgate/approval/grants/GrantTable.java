package dev.nodgate.approval.grants;

import dev.nodgate.api.GrantView;
import dev.nodgate.api.Page;
import dev.nodgate.approval.authority.AuthorityVersion;
import dev.nodgate.events.ActionEvent;
import dev.nodgate.events.AuthorityEvent;
import dev.nodgate.events.Event;
import dev.nodgate.events.Grant;
import dev.nodgate.events.json.Wire;
import dev.nodgate.kit.http.AgentQuery;
import dev.nodgate.kit.http.Listing;
import dev.nodgate.kit.http.Params;
import dev.nodgate.kit.http.Problem;
import dev.nodgate.kit.store.Database;
import dev.nodgate.kit.store.Tx;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.UUID;
import org.jdbi.v3.core.Handle;

/** The SQL for grants. One is stored as the event that issued it. */
public final class GrantTable {
    public static final String FORGOTTEN = "expires_at < now() - interval '7 days'";

    private static final String STATUS =
            "case when revoked_by is not null then 'revoked' when uses >= max_uses then 'used_up' when expires_at <= now() then 'expired' else 'live' end";
    private static final String SELECT = "select state, " + STATUS + ", uses, revoked_by from grants";

    private GrantTable() {}

    /** The gate decides whether a use is left. This count is only for showing. */
    public static void follow(Tx tx, Event event) {
        if (event instanceof ActionEvent.Judged call && call.grantId() != null) {
            tx.sql().execute("update grants set uses = uses + 1 where id = ?", call.grantId());
        }
    }

    public static List<Grant> inForce(Handle sql) {
        return sql.select(SELECT + " where revoked_by is null and expires_at > now() order by id")
                .map(Database.json(AuthorityEvent.GrantIssued.class))
                .map(AuthorityEvent.GrantIssued::grant)
                .list();
    }

    static void issue(Tx tx, AuthorityEvent.GrantIssued issued) {
        tx.sql()
                .createUpdate("insert into grants values (:id, :agent, :expiresAt, :maxUses, 0, null, :state)")
                .bind("id", issued.grantId())
                .bind("agent", issued.agent())
                .bind("expiresAt", issued.expiresAt())
                .bindByType("maxUses", issued.maxUses(), Integer.class)
                .bind("state", Wire.bytes(issued))
                .execute();
        tx.publish(issued);
    }

    static void revoke(Tx tx, GrantView grant, String operator) {
        tx.sql().execute("update grants set revoked_by = ? where id = ?", operator, grant.id());
        tx.publish(new AuthorityEvent.GrantRevoked(
                tx.moment().newId(),
                tx.now(),
                AuthorityVersion.next(tx),
                grant.id(),
                grant.agent(),
                grant.tool(),
                operator));
    }

    static GrantView view(Handle sql, UUID id) {
        return sql.select(SELECT + " where id = ?", id)
                .map((row, context) -> item(row).value())
                .findOne()
                .orElseThrow(() -> Problem.notFound("No grant has this id."));
    }

    static Page<GrantView> list(Database database, AgentQuery query) {
        Listing listing = query.over(SELECT);
        if (query.status() != null)
            listing.where(
                    STATUS + " = ?",
                    Params.word("status", query.status(), GrantView.State.class).word());
        return listing.read(database, "id desc", Listing.limit(query.limit()), (row, context) -> item(row));
    }

    private static Listing.Item<GrantView> item(ResultSet row) throws SQLException {
        byte[] state = row.getBytes(1);
        AuthorityEvent.GrantIssued issued = Wire.read(state, AuthorityEvent.GrantIssued.class);
        var view = new GrantView(
                issued.grantId(),
                Params.word("status", row.getString(2), GrantView.State.class),
                issued.agent(),
                issued.tool(),
                issued.content().condition(),
                issued.operator(),
                issued.at(),
                issued.expiresAt(),
                issued.maxUses(),
                row.getInt(3),
                issued.draftedFrom(),
                row.getString(4));
        return new Listing.Item<>(view, view.id().toString(), state.length);
    }
}
