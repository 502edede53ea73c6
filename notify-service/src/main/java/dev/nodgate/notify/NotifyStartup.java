package dev.nodgate.notify;

import dev.nodgate.events.Topic;
import dev.nodgate.kit.Background;
import dev.nodgate.kit.messaging.Inbox;
import dev.nodgate.kit.messaging.Relay;
import dev.nodgate.kit.store.Retention;
import dev.nodgate.notify.delivery.Dispatcher;
import dev.nodgate.notify.delivery.NoticeTable;
import dev.nodgate.notify.slack.ClickInbox;
import dev.nodgate.notify.slack.SocketMode;
import dev.nodgate.notify.subjects.Announcer;
import dev.nodgate.notify.subjects.SubjectTable;
import dev.nodgate.notify.webhook.CheckpointFeed;
import dev.nodgate.notify.webhook.EventFeed;
import dev.nodgate.notify.webhook.WebhookCourier;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.util.Set;

/** Starts following events, and delivering. */
@Singleton
class NotifyStartup {
    void start(
            @Observes StartupEvent event,
            Background background,
            MeterRegistry meters,
            Inbox inbox,
            Relay relay,
            Retention retention,
            Announcer announcer,
            Dispatcher dispatcher,
            WebhookCourier webhook,
            EventFeed events,
            CheckpointFeed checkpoints,
            SocketMode socketMode) {
        background.insist("event-feed", events::start);
        relay.start(background, meters);
        // Violations can be many, and only a webhook wants them.
        inbox.followEvents(
                webhook.isSetUp() ? Set.of(Topic.DECISIONS, Topic.VIOLATIONS) : Set.of(Topic.DECISIONS),
                Inbox.UNHURRIED,
                SubjectTable.ROWS,
                announcer::follow);
        dispatcher.start(background, meters);
        checkpoints.start(background);
        socketMode.start(background);
        retention.drop("subjects", Retention.ENDED_A_WEEK_AGO);
        retention.drop("notices", NoticeTable.FORGOTTEN);
        retention.drop("clicks", ClickInbox.FORGOTTEN);
    }
}
