package dev.nodgate.audit.activity;

import dev.nodgate.api.Page;
import dev.nodgate.api.ShadowCount;
import dev.nodgate.events.Tier;
import dev.nodgate.kit.http.FromDashboard;
import dev.nodgate.kit.http.Listing;
import dev.nodgate.kit.http.Params;
import dev.nodgate.kit.store.Database;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.time.Duration;
import java.time.Instant;
import org.jboss.resteasy.reactive.RestQuery;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Counts what shadow policies would have said, by the hour. */
@Path("/audit/reports/shadow")
@FromDashboard
public class ShadowTallies {
    private static final int MAX_DAYS = 30;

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

    private final Database database;

    ShadowTallies(Database database) {
        this.database = database;
    }

    static void count(Handle sql, long from, long to) {
        sql.execute(COUNT, from, to);
    }

    /** Disagreements first, then the most frequent. The policy is a name, which covers all its versions. */
    @GET
    public Page<ShadowCount> summary(@RestQuery @Nullable String policy, @RestQuery @Nullable String days) {
        Instant from = Instant.now().minus(Duration.ofDays(Params.number("days", days, 1, MAX_DAYS, 7)));
        var listing = new Listing("select policy, tool, rule, was, would_be, sum(count) from shadow_tallies")
                .where("hour >= date_trunc('hour', ?::timestamptz)", from);
        if (policy != null) listing.where("split_part(policy, '@', 1) = ?", Params.text("policy", policy));
        return new Page<>(
                database.read(sql -> listing.query(
                                sql,
                                "group by 1, 2, 3, 4, 5 order by was = would_be, 6 desc, 1, 2 limit "
                                        + Listing.MAX_LIMIT)
                        .map((row, context) -> new ShadowCount(
                                row.getString(1),
                                row.getString(2),
                                row.getString(3),
                                Params.word("was", row.getString(4), Tier.class),
                                Params.word("would_be", row.getString(5), Tier.class),
                                row.getLong(6)))
                        .list()),
                null);
    }
}
