package dev.nodgate.kit.messaging;

import jakarta.inject.Singleton;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Readiness;

/** Reports how far the inbox and outbox are behind. It is always up: a Kafka outage is ridden out, not refused. */
@Singleton
@Readiness
class PipelineCheck implements HealthCheck {
    private final Inbox inbox;
    private final Relay relay;

    PipelineCheck(Inbox inbox, Relay relay) {
        this.inbox = inbox;
        this.relay = relay;
    }

    @Override
    public HealthCheckResponse call() {
        return HealthCheckResponse.named("pipeline")
                .up()
                .withData("records_read", inbox.reader().map(TopicReader::read).orElse(0L))
                .withData("records_behind", inbox.reader().map(TopicReader::lag).orElse(0L))
                .withData("outbox_bytes", relay.backlogBytes())
                .build();
    }
}
