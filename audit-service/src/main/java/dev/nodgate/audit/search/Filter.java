package dev.nodgate.audit.search;

import dev.nodgate.kit.http.AuditQuery;
import dev.nodgate.kit.http.Listing;
import dev.nodgate.kit.http.Params;

/** A search's conditions, as SQL that fits both the leaves and their index. */
public record Filter(AuditQuery query, boolean onlyViolations) {
    private static final String IS_VIOLATION =
            "(type in ('action.claim_refused', 'action.violated') or (type = 'action.judged' and outcome in ('blocked', 'denied')))";

    public Listing onLeaves(String select) {
        Listing listing = inTime(onFields(select), "at", "at");
        return query.actionId() == null ? listing : listing.where("action_id = ?", Params.actionId(query.actionId()));
    }

    Listing onFields(String select) {
        var listing = new Listing(select)
                .matching("type", query.type())
                .matching("agent", query.agent())
                .matching("tool", query.tool())
                .matching("outcome", query.outcome())
                .matching("rule", query.rule())
                .matching("operator", query.operator());
        return onlyViolations ? listing.where(IS_VIOLATION) : listing;
    }

    Listing inTime(Listing listing, String earliest, String latest) {
        if (query.from() != null) listing.where(latest + " >= ?", Params.time("from", query.from()));
        if (query.to() != null) listing.where(earliest + " < ?", Params.time("to", query.to()));
        return listing;
    }
}
