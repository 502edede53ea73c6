package dev.nodgate.audit.activity;

import dev.nodgate.api.Activity;
import dev.nodgate.api.Outsider;
import dev.nodgate.audit.log.LogWriter;
import dev.nodgate.kit.http.FromDashboard;
import dev.nodgate.kit.http.Listing;
import dev.nodgate.kit.http.Params;
import dev.nodgate.kit.store.Database;
import dev.nodgate.kit.store.Plain;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.time.Instant;
import java.util.List;
import org.jboss.resteasy.reactive.RestQuery;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Counts leaves by the minute, off the path by which they are stored. */
@Path("/audit/activity")
@FromDashboard
public class Tallies {
    private static final int BATCH = 100_000;
    private static final int BUSIEST = 5;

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

    @GET
    public Activity recent(@RestQuery @Nullable String hours) {
        // With 60 buckets, each has as many minutes as the whole has hours.
        int minutes = (int) Params.number("hours", hours, 1, 24, 1);
        long bucketSeconds = 60L * minutes;
        Instant from = Instant.ofEpochSecond(
                (Instant.now().getEpochSecond() / bucketSeconds + 1 - Activity.BUCKETS) * bucketSeconds);
        return database.read(sql -> new Activity(
                from,
                minutes,
                sql.select("""
                                select floor(extract(epoch from minute - ?) / ?)::integer, name, sum(count) from tallies
                                where dimension = 'outcome' and name <> 'pending' and minute >= ? group by 1, 2""", from, bucketSeconds, from)
                        .map((row, context) -> new Activity.Bucket(row.getInt(1), row.getString(2), row.getLong(3)))
                        .list(),
                busiest(sql, "agent", from),
                busiest(sql, "rule", from)));
    }

    @GET
    @Path("/outside")
    public List<Outsider> outside() {
        return database.read(sql -> sql.select("""
                        select name, sum(count), max(minute) from tallies
                        where dimension = 'outside' and minute > now() - interval '1 hour' group by 1 order by 3 desc, 1 limit ?""", Listing.MAX_LIMIT)
                .map((row, context) -> new Outsider(
                        row.getString(1), row.getLong(2), row.getTimestamp(3).toInstant()))
                .list());
    }

    private static List<Activity.Count> busiest(Handle sql, String dimension, Instant from) {
        return sql.select(
                        "select name, sum(count) from tallies where dimension = ? and minute >= ? group by 1 order by 2 desc, 1 limit ?",
                        dimension,
                        from,
                        BUSIEST)
                .map((row, context) -> new Activity.Count(row.getString(1), row.getLong(2)))
                .list();
    }

    private static long position(Handle sql) {
        return Plain.number(sql, "select next_seq from tally_position");
    }
}
