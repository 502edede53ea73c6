package dev.nodgate.audit.log;

import dev.nodgate.kit.store.Database;
import dev.nodgate.kit.store.Plain;
import java.time.Instant;
import org.jdbi.v3.core.Handle;

/**
 * The search index. Each full segment of the log is summed up once: a row for each combination of searchable fields,
 * listing its entries. That costs a fraction of an index for each field, and no combination of filters is slow.
 */
public final class Segments {
    public static final int SIZE = 1 << 16;

    private Segments() {}

    public static long sealed(Handle sql) {
        return Plain.number(sql, "select coalesce(max(segment) + 1, 0) from segments");
    }

    /** No entry before this one is from {@code time} or later. */
    public static long firstSince(Handle sql, Instant time) {
        return SIZE
                * sql.select("select coalesce(min(segment), ?) from segments where last_at >= ?", sealed(sql), time)
                        .mapTo(long.class)
                        .one();
    }

    public static void sealFull(Database database) {
        boolean sealedOne = true;
        while (sealedOne) sealedOne = database.exclusively("segments", Segments::sealNext);
    }

    private static boolean sealNext(Handle sql) {
        long segment = sealed(sql);
        if (LogWriter.size(sql) < (segment + 1) * SIZE) return false;
        sql.execute("set local work_mem = '64MB'");
        sql.execute("""
                with summed as (
                  insert into postings
                  select ?, type, agent, tool, outcome, rule, operator, min(at), max(at), array_agg(seq), array_agg(at)
                  from leaves where seq >= ? and seq < ? group by 2, 3, 4, 5, 6, 7
                  returning first_at, last_at)
                insert into segments select ?, min(first_at), max(last_at) from summed""", segment, segment * SIZE, (segment + 1) * SIZE, segment);
        return true;
    }
}
