package dev.nodgate.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The policies in force, as a page, with the authority version that they make up. */
public record PolicyList(
        List<PolicyView> items,
        @JsonInclude(JsonInclude.Include.ALWAYS) @Nullable String next,
        long authorityVersion) {}
