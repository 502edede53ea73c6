package dev.nodgate.approval;

import dev.nodgate.approval.freezes.FreezeResource;
import dev.nodgate.approval.freezes.FreezeSweep;
import dev.nodgate.approval.grants.GrantTable;
import dev.nodgate.approval.plans.PlanQueue;
import dev.nodgate.approval.requests.QueueMeters;
import dev.nodgate.approval.requests.RequestQueue;
import dev.nodgate.approval.requests.RequestTable;
import dev.nodgate.approval.sessions.SessionResource;
import dev.nodgate.approval.slack.Clicks;
import dev.nodgate.events.Topic;
import dev.nodgate.kit.Background;
import dev.nodgate.kit.messaging.Inbox;
import dev.nodgate.kit.messaging.Relay;
import dev.nodgate.kit.store.Deadlines;
import dev.nodgate.kit.store.Retention;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Set;

/** Starts the approval service's loops. */
@Singleton
class ApprovalStartup {
    private static final String NEXT_DEADLINE = """
        select least((select min(expires_at) from approval_requests where status = 'pending'),
                     (select min(expires_at) from plans where status = 'pending'))""";

    void start(
            @Observes StartupEvent event,
            Background background,
            MeterRegistry meters,
            Relay relay,
            Inbox inbox,
            Retention retention,
            Deadlines deadlines,
            RequestQueue queue,
            PlanQueue plans,
            FreezeSweep freezes,
            QueueMeters queueMeters) {
        relay.start(background, meters);
        inbox.followEvents(Set.of(Topic.REQUESTS, Topic.VOTES), Duration.ZERO, RequestTable.ROWS, (tx, news) -> {
            queue.follow(tx, news);
            plans.follow(tx, news);
            SessionResource.follow(tx, news);
            Clicks.follow(tx, news);
            GrantTable.follow(tx, news);
        });
        deadlines.watch("expiry", NEXT_DEADLINE, () -> {
            queue.expireOverdue();
            plans.expireOverdue();
        });
        background.repeat("freezes", Duration.ofMillis(500), freezes::denyWaiting);
        background.repeat("queue-meters", Duration.ofSeconds(5), queueMeters::refresh);
        retention.drop("grants", GrantTable.FORGOTTEN);
        retention.drop("freezes", FreezeResource.FORGOTTEN);
        retention.drop("approval_requests", Retention.ENDED_A_WEEK_AGO);
        retention.drop("plans", Retention.ENDED_A_WEEK_AGO);
        retention.drop("manifests", "replaced_at < now() - interval '7 days'");
        retention.drop("sessions", SessionResource.FORGOTTEN);
    }
}
