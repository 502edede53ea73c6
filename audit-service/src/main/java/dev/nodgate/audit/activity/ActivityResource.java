package dev.nodgate.audit.activity;

import dev.nodgate.api.Activity;
import dev.nodgate.api.Outsider;
import dev.nodgate.kit.http.FromDashboard;
import dev.nodgate.kit.http.Listing;
import dev.nodgate.kit.http.Params;
import dev.nodgate.kit.store.Database;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.time.Instant;
import java.util.List;
import org.jboss.resteasy.reactive.RestQuery;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

@Path("/audit/activity")
@FromDashboard
public class ActivityResource {
    private static final int BUSIEST = 5;

    private final Database database;

    ActivityResource(Database database) {
        this.database = database;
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
}
