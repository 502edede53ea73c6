package dev.nodgate.notify.delivery;

import dev.nodgate.api.DeliveryView;
import dev.nodgate.api.Page;
import dev.nodgate.events.json.Wire;
import dev.nodgate.kit.http.Listing;
import dev.nodgate.kit.http.Params;
import dev.nodgate.kit.store.Database;
import dev.nodgate.kit.store.Retention;
import dev.nodgate.kit.store.Tx;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** The SQL for notices and their lanes. */
public final class NoticeTable {
    public static final String FORGOTTEN = Retention.ENDED_A_WEEK_AGO + " or created_at < now() - interval '40 days'";

    private NoticeTable() {}

    /** One whose id is known is not added again. */
    public static void add(Tx tx, Notice notice, Instant dueAt) {
        tx.sql()
                .createUpdate("""
                        insert into notices (id, medium, address, kind, subject_id, payload, due_at)
                        values (:id, :medium, :address, :kind, cast(:subject as uuid), :payload, :due) on conflict do nothing""")
                .bind("id", notice.id())
                .bind("medium", notice.lane().medium().word())
                .bind("address", notice.lane().address())
                .bind("kind", notice.kind().word())
                .bind("subject", notice.subjectId())
                .bind("payload", notice.payload())
                .bind("due", dueAt)
                .execute();
    }

    public static void skipWaiting(Tx tx, UUID subjectId) {
        tx.sql().execute("""
                update notices set status = 'skipped', due_at = null, ended_at = now()
                where subject_id = ? and due_at is not null and kind in ('announcement', 'reminder')""", subjectId);
    }

    public static List<Posted> postedAbout(Handle sql, UUID subjectId) {
        return sql.select(
                        "select payload from notices where subject_id = ? and kind = 'announcement' and status = 'sent' and payload <> ''",
                        subjectId)
                .map(Database.json(Posted.class))
                .list();
    }

    public static boolean wasSentToSlack(Handle sql, UUID subjectId) {
        return sql.select(
                        "select exists (select from notices where subject_id = ? and medium like 'slack%' and kind = 'announcement' and status = 'sent')",
                        subjectId)
                .mapTo(boolean.class)
                .one();
    }

    static List<Lane> lanesWithWork(Handle sql) {
        return sql.select("""
                        select medium, address from (select distinct medium, address from notices where due_at <= now()) due
                        left join lanes using (medium, address) where coalesce(busy_until <= now(), true)""").map((row, context) -> lane(row)).list();
    }

    /** Gives how many rounds in a row have failed there, or empty if the lane is taken. */
    static Optional<Integer> take(Tx tx, Lane lane, Duration lease) {
        return tx.sql()
                .select("""
                        insert into lanes values (?, ?, ?, 0) on conflict (medium, address)
                        do update set busy_until = excluded.busy_until where lanes.busy_until <= clock_timestamp() returning failures""", lane.medium().word(), lane.address(), tx.now().plus(lease))
                .mapTo(int.class)
                .findOne();
    }

    static void release(Tx tx, Lane lane, Duration pause, int failures) {
        tx.sql()
                .execute(
                        "update lanes set busy_until = ?, failures = ? where medium = ? and address = ?",
                        tx.now().plus(pause),
                        failures,
                        lane.medium().word(),
                        lane.address());
    }

    /** A test goes first, since someone is waiting for it. */
    static List<Notice> due(Handle sql, Lane lane, int limit) {
        return sql.select("""
                        select id, kind, subject_id, payload, attempts, created_at from notices
                        where medium = ? and address = ? and due_at <= now() order by kind <> 'test', due_at, id limit ?""", lane.medium().word(), lane.address(), limit)
                .map((row, context) -> new Notice(
                        row.getObject(1, UUID.class),
                        lane,
                        Params.word("kind", row.getString(2), Notice.Kind.class),
                        row.getObject(3, UUID.class),
                        row.getBytes(4),
                        row.getInt(5),
                        row.getTimestamp(6).toInstant()))
                .list();
    }

    /** Only where it was posted is kept of its payload. */
    static void finish(
            Tx tx, Notice notice, DeliveryView.State state, @Nullable String error, @Nullable Posted posted) {
        boolean tried = state != DeliveryView.State.SKIPPED;
        tx.sql()
                .createUpdate("""
                        update notices set status = :status, attempts = attempts + :tried, due_at = null, ended_at = now(), payload = :payload,
                          error = case when :tried = 0 then error else :error end
                        where id = :id""")
                .bind("status", state.word())
                .bind("tried", tried ? 1 : 0)
                .bind("payload", posted == null ? new byte[0] : Wire.bytes(posted))
                .bind("error", error)
                .bind("id", notice.id())
                .execute();
    }

    static void retry(Tx tx, Notice notice, Duration after, String error) {
        tx.sql()
                .execute(
                        "update notices set status = 'retrying', attempts = attempts + 1, due_at = ?, error = ? where id = ? and due_at is not null",
                        tx.now().plus(after),
                        error,
                        notice.id());
    }

    static long countWaiting(Handle sql) {
        return sql.select("select count(*) from notices where due_at is not null and (due_at <= now() or attempts > 0)")
                .mapTo(long.class)
                .one();
    }

    static Page<DeliveryView> list(Database database, @Nullable String status, @Nullable String cursor, int limit) {
        var listing = new Listing(
                "select medium, address, id, status, kind, subject_id, attempts, created_at, due_at, error from notices");
        if (status != null)
            listing.where(
                    "status = ?",
                    Params.word("status", status, DeliveryView.State.class).word());
        if (cursor != null) listing.where("id < ?", Params.cursorId(cursor));
        return listing.read(database, "id desc", limit, (row, context) -> {
            Timestamp due = row.getTimestamp(9);
            var view = new DeliveryView(
                    row.getObject(3, UUID.class),
                    Params.word("status", row.getString(4), DeliveryView.State.class),
                    row.getString(1),
                    row.getString(2),
                    row.getString(5),
                    row.getObject(6, UUID.class),
                    row.getInt(7),
                    row.getTimestamp(8).toInstant(),
                    due == null ? null : due.toInstant(),
                    row.getString(10));
            return new Listing.Item<>(view, view.id().toString(), 0);
        });
    }

    private static Lane lane(ResultSet row) throws SQLException {
        return new Lane(Params.word("medium", row.getString(1), Medium.class), row.getString(2));
    }
}
