package dev.nodgate.notify;

import dev.nodgate.events.Topic;
import dev.nodgate.kit.Background;
import dev.nodgate.kit.messaging.Inbox;
import dev.nodgate.kit.messaging.Relay;
import dev.nodgate.kit.store.Retention;
import dev.nodgate.kit.store.Store;
import dev.nodgate.notify.delivery.Dispatcher;
import dev.nodgate.notify.slack.ClickInbox;
import dev.nodgate.notify.slack.SocketMode;
import dev.nodgate.notify.subjects.Announcer;
import dev.nodgate.notify.subjects.SubjectTable;
import dev.nodgate.notify.webhook.CheckpointFeed;
import dev.nodgate.notify.webhook.Webhooks;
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
            Store store,
            Inbox inbox,
            Relay relay,
            Retention retention,
            Announcer announcer,
            Dispatcher dispatcher,
            Webhooks webhooks,
            CheckpointFeed checkpoints,
            SocketMode socketMode) {
        webhooks.start(store);
        relay.start(background, meters);
        // Violations can be many, and only a webhook wants them.
        inbox.followEvents(
                webhooks.media().isEmpty() ? Set.of(Topic.DECISIONS) : Set.of(Topic.DECISIONS, Topic.VIOLATIONS),
                Inbox.UNHURRIED,
                SubjectTable.ROWS,
                announcer::follow);
        dispatcher.start(background, meters);
        checkpoints.start(background);
        socketMode.start(background);
        retention.drop("subjects", Retention.ENDED_A_WEEK_AGO);
        retention.drop("notices", Retention.ENDED_A_WEEK_AGO + " or created_at < now() - interval '40 days'");
        retention.drop("clicks", ClickInbox.FORGOTTEN);
    }
}
