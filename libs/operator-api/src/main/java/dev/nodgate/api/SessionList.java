package dev.nodgate.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A page of sessions, and the agents that run outside the walls; those are null if the audit service is down. */
public record SessionList(
        List<SessionView> items,
        @JsonInclude(JsonInclude.Include.ALWAYS) @Nullable String next,
        @Nullable List<Outsider> outside) {}
