package dev.nodgate.events;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonTypeName;
import java.time.Instant;
import java.util.UUID;

/**
 * Something that happened. Whatever an agent or operator wrote goes in {@code content}, which the audit log can erase;
 * every other field goes in the log's permanent leaf. {@code content} must be the last field.
 */
@JsonPropertyOrder("v")
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
public sealed interface Event permits ActionEvent, AuthorityEvent, PlanEvent, SessionEvent, SlackEvent {
    int FORMAT_VERSION = 1;

    UUID id();

    Instant at();

    Topic topic();

    /** Events with one key stay in order. */
    String key();

    @JsonProperty(value = "v", access = JsonProperty.Access.READ_ONLY)
    default int formatVersion() {
        return FORMAT_VERSION;
    }

    default String type() {
        return getClass().getAnnotation(JsonTypeName.class).value();
    }
}
