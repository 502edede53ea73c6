package dev.nodgate.kit.http;

import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** The filters of the audit log, which the dashboard takes and the audit service reads. */
public record AuditQuery(
        @RestQuery("action_id") @Nullable String actionId,
        @RestQuery("type") @Nullable String type,
        @RestQuery("agent") @Nullable String agent,
        @RestQuery("tool") @Nullable String tool,
        @RestQuery("outcome") @Nullable String outcome,
        @RestQuery("rule") @Nullable String rule,
        @RestQuery("operator") @Nullable String operator,
        @RestQuery("from") @Nullable String from,
        @RestQuery("to") @Nullable String to,
        @RestQuery("cursor") @Nullable String cursor,
        @RestQuery("limit") @Nullable String limit) {
    public static AuditQuery latest(int limit, @Nullable String agent) {
        return new AuditQuery(null, null, agent, null, null, null, null, null, null, null, String.valueOf(limit));
    }
}
