package dev.nodgate.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.nodgate.events.json.Json;
import org.jspecify.annotations.Nullable;

/** An entry of the audit log. Its leaf's shape depends on the event's {@code type}. */
public record AuditEntry(
        long index,
        Json leaf,
        @JsonInclude(JsonInclude.Include.ALWAYS) @Nullable Json content) {
    public static final String NOTE_MEDIA_TYPE = "text/plain;charset=UTF-8";
}
