package dev.nodgate.kit.store;

import dev.nodgate.kit.SharedSettings;
import io.quarkus.arc.All;
import jakarta.inject.Singleton;
import java.util.List;
import org.jboss.logging.Logger;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/**
 * Notices that the database is a restored copy. A dump loads with new object ids, and a recovery from archived logs
 * starts a new timeline. A copy of the files shows neither, which is what the restore mark is for.
 */
@Singleton
class Lineage {
    private static final Logger LOG = Logger.getLogger(Lineage.class);

    private static final String READ = """
        select concat_ws('/', system_identifier, 'lineage'::regclass::oid, ?::text),
               left(pg_walfile_name(pg_current_wal_lsn()), 8), known.place, known.timeline
        from pg_control_system() left join lineage known on true""";

    private record Position(String place, String timeline) {}

    private record Reading(Position now, @Nullable Position known) {}

    private final List<AfterRestore> repairs;
    private final SharedSettings settings;

    Lineage(@All List<AfterRestore> repairs, SharedSettings settings) {
        this.repairs = repairs;
        this.settings = settings;
    }

    boolean isSettled(Handle sql) {
        Reading reading = read(sql);
        return reading.now().equals(reading.known());
    }

    void settle(Tx tx) {
        if (repairs.isEmpty()) return;
        Reading reading = read(tx.sql());
        Position now = reading.now();
        Position known = reading.known();
        if (now.equals(known)) return;
        tx.sql().execute("delete from lineage");
        tx.sql().execute("insert into lineage values (?, ?)", now.place(), now.timeline());
        if (known == null || (settings.losslessFailover() && known.place().equals(now.place()))) return;
        LOG.error(
                "The database has been restored or has failed over, and may have lost its latest changes. Agents are stopped until an admin lifts the freeze.");
        repairs.forEach(repair -> repair.repair(tx));
    }

    private Reading read(Handle sql) {
        return Plain.rows(
                        sql,
                        row -> new Reading(
                                new Position(row.getString(1), row.getString(2)),
                                row.getString(3) == null ? null : new Position(row.getString(3), row.getString(4))),
                        READ,
                        settings.restoreMark().orElse(""))
                .get(0);
    }
}
