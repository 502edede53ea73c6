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
import org.jspecify.annotations.Nullable;

@Path("/audit/reports/shadow")
@FromDashboard
public class ShadowResource {
    private final Database database;

    ShadowResource(Database database) {
        this.database = database;
    }

    /** Disagreements first, then the most frequent. The policy is a name, which covers all its versions. */
    @GET
    public Page<ShadowCount> summary(@RestQuery @Nullable String policy, @RestQuery @Nullable String days) {
        Instant from = Instant.now().minus(Duration.ofDays(Params.number("days", days, 1, ShadowTallies.MAX_DAYS, 7)));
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
