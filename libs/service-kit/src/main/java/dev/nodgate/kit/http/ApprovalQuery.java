package dev.nodgate.kit.http;

import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** The filters of the list of approvals, which the dashboard takes and the approval service reads. */
public record ApprovalQuery(
        @RestQuery("status") @Nullable String status,
        @RestQuery("agent") @Nullable String agent,
        @RestQuery("tool") @Nullable String tool,
        @RestQuery("mine") @Nullable String mine,
        @RestQuery("cursor") @Nullable String cursor,
        @RestQuery("limit") @Nullable String limit) {}
