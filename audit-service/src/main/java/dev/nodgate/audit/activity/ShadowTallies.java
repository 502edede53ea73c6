package dev.nodgate.audit.activity;

import org.jdbi.v3.core.Handle;

/** Counts what shadow policies would have said, by the hour. */
public final class ShadowTallies {
    static final int MAX_DAYS = 30;

    public static final String FORGOTTEN = "hour < now() - interval '" + MAX_DAYS + " days'";

    /** The search for the key spares parsing the leaves that have none, which are nearly all. */
    private static final String COUNT = """
            insert into shadow_tallies
            select date_trunc('hour', at), said ->> 'policy', tool, said ->> 'rule', parsed ->> 'tier', said ->> 'tier', count(*)
            from (select at, tool, convert_from(leaf, 'UTF8')::json as parsed from leaves
                  where seq >= ? and seq < ? and type = 'action.judged' and position('"shadow":[' in leaf) > 0 offset 0) shadowed,
                 json_array_elements(parsed -> 'shadow') said
            group by 1, 2, 3, 4, 5, 6
            on conflict (hour, policy, tool, rule, was, would_be) do update set count = shadow_tallies.count + excluded.count""";

    private ShadowTallies() {}

    static void count(Handle sql, long from, long to) {
        sql.execute(COUNT, from, to);
    }
}
