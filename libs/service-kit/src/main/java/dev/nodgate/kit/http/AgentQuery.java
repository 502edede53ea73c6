package dev.nodgate.kit.http;

import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** The filters of the lists of plans, manifests and sessions. */
public record AgentQuery(
        @RestQuery("status") @Nullable String status,
        @RestQuery("agent") @Nullable String agent,
        @RestQuery("cursor") @Nullable String cursor,
        @RestQuery("limit") @Nullable String limit) {
    public static AgentQuery first(int limit, @Nullable String status) {
        return new AgentQuery(status, null, null, String.valueOf(limit));
    }

    /** For a table with {@code agent} and {@code id} columns, read in descending order of id. */
    public Listing over(String select) {
        var listing = new Listing(select).matching("agent", agent);
        return cursor == null ? listing : listing.where("id < ?", Params.cursorId(cursor));
    }
}
