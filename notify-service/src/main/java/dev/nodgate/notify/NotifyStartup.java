package dev.nodgate.notify;

import dev.nodgate.events.Topic;
import dev.nodgate.kit.messaging.Inbox;
import dev.nodgate.kit.store.Retention;
import dev.nodgate.notify.slack.SlackMessages;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;

/** Starts following decisions. */
@Singleton
class NotifyStartup {
    void start(@Observes StartupEvent event, Inbox inbox, Retention retention, SlackMessages messages) {
        inbox.followEvents(Topic.DECISIONS, messages::follow);
        retention.drop("slack_messages", Retention.ENDED_A_WEEK_AGO);
    }
}
