package dev.nodgate.approval.manifests;

import dev.nodgate.api.ManifestView;
import dev.nodgate.api.Page;
import dev.nodgate.approval.authority.AuthorityVersion;
import dev.nodgate.events.AuthorityEvent;
import dev.nodgate.events.Bounds;
import dev.nodgate.events.Manifest;
import dev.nodgate.events.json.Wire;
import dev.nodgate.kit.Digests;
import dev.nodgate.kit.http.AgentQuery;
import dev.nodgate.kit.http.Listing;
import dev.nodgate.kit.http.Params;
import dev.nodgate.kit.http.Problem;
import dev.nodgate.kit.store.Database;
import dev.nodgate.kit.store.Tx;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** The SQL for manifests. One is stored as the event that issued it, with the one that revoked it. */
public final class ManifestTable {
    private static final String STATUS =
            "case when revoked then 'revoked' when replaced_at is not null then 'replaced' when expires_at <= now() then 'expired' else 'live' end";
    private static final String SELECT = "select state, " + STATUS + " from manifests";

    public static final Duration USUAL_LIFE = Duration.ofHours(24);

    record Stored(AuthorityEvent.ManifestIssued issued, AuthorityEvent.@Nullable ManifestRevoked revoked) {}

    private ManifestTable() {}

    public static AuthorityEvent.ManifestIssued issue(
            Tx tx, String agent, Bounds bounds, Instant expiresAt, String operator, @Nullable UUID planId) {
        var issued = new AuthorityEvent.ManifestIssued(
                tx.moment().newId(),
                tx.now(),
                AuthorityVersion.next(tx),
                tx.moment().newId(),
                agent,
                operator,
                expiresAt,
                planId,
                bounds);
        String place = Digests.of(agent, bounds.worktree());
        tx.sql()
                .execute(
                        "update manifests set replaced_at = ? where place = ? and replaced_at is null",
                        tx.now(),
                        place);
        tx.sql()
                .execute(
                        "insert into manifests values (?, ?, ?, ?, false, null, ?)",
                        issued.manifestId(),
                        agent,
                        place,
                        expiresAt,
                        Wire.bytes(new Stored(issued, null)));
        tx.publish(issued);
        return issued;
    }

    static void revoke(Tx tx, UUID id, String operator) {
        AuthorityEvent.ManifestIssued issued = tx.sql()
                .select(SELECT + " where id = ?", id)
                .map(Database.json(Stored.class))
                .one()
                .issued();
        var revoked = new AuthorityEvent.ManifestRevoked(
                tx.moment().newId(), tx.now(), AuthorityVersion.next(tx), id, issued.agent(), operator);
        tx.sql()
                .execute(
                        "update manifests set revoked = true, state = ? where id = ?",
                        Wire.bytes(new Stored(issued, revoked)),
                        id);
        tx.publish(revoked);
    }

    /** The latest of each agent in each worktree, ended or not. */
    public static List<Manifest> latest(Handle sql) {
        return sql.select(SELECT + " where replaced_at is null")
                .map(Database.json(Stored.class))
                .map(stored -> stored.revoked() == null
                        ? stored.issued().manifest()
                        : stored.issued().manifest().asRevoked())
                .list();
    }

    static ManifestView view(Handle sql, UUID id) {
        return sql.select(SELECT + " where id = ?", id)
                .map((row, context) -> item(row).value())
                .findOne()
                .orElseThrow(() -> Problem.notFound("No manifest has this id."));
    }

    static Page<ManifestView> list(Database database, AgentQuery query) {
        Listing listing = query.over(SELECT);
        if (query.status() != null)
            listing.where(
                    STATUS + " = ?",
                    Params.word("status", query.status(), ManifestView.State.class)
                            .word());
        return listing.read(database, "id desc", Listing.limit(query.limit()), (row, context) -> item(row));
    }

    private static Listing.Item<ManifestView> item(ResultSet row) throws SQLException {
        byte[] state = row.getBytes(1);
        Stored stored = Wire.read(state, Stored.class);
        AuthorityEvent.ManifestIssued issued = stored.issued();
        AuthorityEvent.ManifestRevoked revoked = stored.revoked();
        var view = new ManifestView(
                issued.manifestId(),
                Params.word("status", row.getString(2), ManifestView.State.class),
                issued.agent(),
                issued.content().worktree(),
                issued.content().paths(),
                issued.content().scopes(),
                issued.operator(),
                issued.at(),
                issued.expiresAt(),
                issued.planId(),
                revoked == null ? null : revoked.operator(),
                revoked == null ? null : revoked.at());
        return new Listing.Item<>(view, view.id().toString(), state.length);
    }
}
