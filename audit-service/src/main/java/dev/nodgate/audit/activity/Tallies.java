package dev.nodgate.audit.activity;

import dev.nodgate.audit.log.LogWriter;
import dev.nodgate.kit.store.Database;
import dev.nodgate.kit.store.Plain;
import jakarta.inject.Singleton;
import org.jdbi.v3.core.Handle;

/** Counts leaves by the minute, off the path by which they are stored. */
@Singleton
public class Tallies {
    public static final String FORGOTTEN = "minute < now() - interval '2 days'";

    private static final int BATCH = 100_000;

    /** Agents and rules count calls. Outcomes count automatic verdicts and the endings of requests. */
    private static final String COUNT = """
            insert into tallies
            select dimension, minute, name, sum(count)
            from (select date_trunc('minute', at) as minute, type, outcome, agent, rule, in_session, count(*)
                  from leaves
                  where seq >= ? and seq < ? and type in ('action.judged', 'approval.decided')
                  group by grouping sets ((1, 2, 3), (1, 2, 4, 6), (1, 2, 5))) counted,
                 lateral (values ('outcome', outcome), ('agent', agent), ('rule', rule),
                              ('outside', case when not in_session then agent end)) facet (dimension, name)
            where name is not null and (type = 'action.judged' or dimension = 'outcome')
            group by 1, 2, 3
            on conflict (dimension, minute, name) do update set count = tallies.count + excluded.count""";

    private final Database database;

    Tallies(Database database) {

        this.database = database;
    }

    public void catchUp() {
        boolean more = true;
        while (more) more = database.exclusively("tallies", Tallies::advance);
    }

    /** Returns whether there may be more to count. */
    private static boolean advance(Handle sql) {
        long from = position(sql);
        long to = Math.min(from + BATCH, LogWriter.size(sql));
        sql.execute(COUNT, from, to);
        ShadowTallies.count(sql, from, to);
        sql.execute("update tally_position set next_seq = ?", to);
        return to == from + BATCH;
    }

    private static long position(Handle sql) {
        return Plain.number(sql, "select next_seq from tally_position");
    }
}
