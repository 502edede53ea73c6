package dev.nodgate.events;

import com.fasterxml.jackson.annotation.JsonTypeName;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Deciding from Slack. */
public sealed interface SlackEvent extends Event {
    @Override
    default Topic topic() {
        return this instanceof Clicked ? Topic.VOTES : Topic.DECISIONS;
    }

    @Override
    default String key() {
        return "slack";
    }

    /** A click that Slack has vouched for. Whether it counts is for the approval service to say. */
    @JsonTypeName("slack.clicked")
    record Clicked(
            UUID id,
            Instant at,
            UUID actionId,
            String workspace,
            String slackUser,
            boolean approves,
            ActionEvent.Grounds content)
            implements SlackEvent {}

    @JsonTypeName("slack.click_refused")
    record ClickRefused(
            UUID id,
            Instant at,
            UUID actionId,
            UUID clickId,
            String outcome,
            @Nullable String operator,
            PlanEvent.Reason content)
            implements SlackEvent {}

    /** With no {@code actsAs}, the mapping is removed. */
    @JsonTypeName("slack.mapped")
    record Mapped(
            UUID id,
            Instant at,
            String workspace,
            String slackUser,
            @Nullable String actsAs,
            String operator) implements SlackEvent {}
}
