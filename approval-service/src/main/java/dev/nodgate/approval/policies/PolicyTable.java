package dev.nodgate.approval.policies;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.nodgate.api.Page;
import dev.nodgate.api.PolicyView;
import dev.nodgate.events.AuthorityEvent;
import dev.nodgate.kit.http.Listing;
import dev.nodgate.kit.http.Params;
import dev.nodgate.kit.store.Database;
import dev.nodgate.kit.store.Tx;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** The SQL for policies. */
public final class PolicyTable {
    private static final String SELECT =
            "select name, version, authority_version, applied_by, applied_at, source from ";

    private PolicyTable() {}

    /** A name keeps counting after a deletion, so {@code name@version} never means two things. */
    static int lastVersion(Handle sql, String name) {
        return sql.select("select coalesce(max(version), 0) from policy_versions where name = ?", name)
                .mapTo(int.class)
                .one();
    }

    static void add(Tx tx, AuthorityEvent change, String name, int version, String operator, @Nullable String source) {
        tx.sql()
                .createUpdate("insert into policy_versions values (:authority, :name, :version, :by, :at, :source)")
                .bind("authority", change.authorityVersion())
                .bind("name", name)
                .bind("version", version)
                .bind("by", operator)
                .bind("at", change.at())
                .bindByType("source", source == null ? null : source.getBytes(UTF_8), byte[].class)
                .execute();
        tx.publish(change);
    }

    static Optional<PolicyView> find(Handle sql, String name) {
        return sql.select(SELECT + "policies where name = ?", name)
                .map((row, context) -> view(row))
                .findOne();
    }

    public static List<PolicyView> all(Handle sql) {
        return sql.select(SELECT + "policies").map((row, context) -> view(row)).list();
    }

    static Page<PolicyView> list(Database database, @Nullable String cursor, int limit) {
        var listing = new Listing(SELECT + "policies");
        if (cursor != null) listing.where("name > ?", Params.text("cursor", cursor));
        return listing.read(database, "name", limit, (row, context) -> {
            PolicyView policy = view(row);
            return new Listing.Item<>(policy, policy.name(), policy.source().length());
        });
    }

    /** Newest first. A deletion has an empty source. */
    static Page<PolicyView> history(Database database, String name, @Nullable String cursor, int limit) {
        var listing = new Listing(SELECT + "policy_versions").matching("name", name);
        if (cursor != null)
            listing.where("authority_version < ?", Params.number("cursor", cursor, 0, Long.MAX_VALUE, 0));
        return listing.read(database, "authority_version desc", limit, (row, context) -> {
            PolicyView policy = view(row);
            return new Listing.Item<>(
                    policy,
                    String.valueOf(policy.authorityVersion()),
                    policy.source().length());
        });
    }

    static Optional<PolicyView> version(Handle sql, String name, long version) {
        return sql.select(
                        SELECT + "policy_versions where name = ? and version = ? and source is not null", name, version)
                .map((row, context) -> view(row))
                .findOne();
    }

    private static PolicyView view(ResultSet row) throws SQLException {
        return new PolicyView(
                row.getString(1),
                row.getInt(2),
                row.getLong(3),
                row.getString(4),
                row.getTimestamp(5).toInstant(),
                new String(requireNonNullElse(row.getBytes(6), new byte[0]), UTF_8));
    }
}
