package dev.nodgate.gate;

import dev.nodgate.events.Topic;
import dev.nodgate.gate.actions.Endings;
import dev.nodgate.gate.budgets.Budgets;
import dev.nodgate.gate.idempotency.IdempotencyKey;
import dev.nodgate.kit.Background;
import dev.nodgate.kit.messaging.Inbox;
import dev.nodgate.kit.messaging.Relay;
import dev.nodgate.kit.store.Retention;
import dev.nodgate.policy.call.ParamsHash;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;

/** Starts the gate's loops. */
@Singleton
class GateStartup {
    @jakarta.enterprise.inject.Produces
    @Singleton
    ParamsHash hashes(GateSettings settings) {
        return new ParamsHash(settings.hashKey());
    }

    void start(
            @Observes StartupEvent event,
            Background background,
            MeterRegistry meters,
            Relay relay,
            Inbox inbox,
            Retention retention,
            Endings endings) {
        relay.start(background, meters);
        inbox.followEvents(Topic.DECISIONS, endings::adopt);
        background.repeat("deadlines", Duration.ofMillis(250), endings::expireOverdue);
        retention.drop("actions", Retention.ENDED_A_WEEK_AGO);
        retention.drop("idempotency", IdempotencyKey.FORGOTTEN);
        retention.drop("spending", Budgets.FORGOTTEN);
    }
}
