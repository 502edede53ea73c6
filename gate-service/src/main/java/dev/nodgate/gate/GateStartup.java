package dev.nodgate.gate;

import dev.nodgate.events.Topic;
import dev.nodgate.gate.actions.ActionTable;
import dev.nodgate.gate.actions.ActionWaiters;
import dev.nodgate.gate.actions.Endings;
import dev.nodgate.gate.authority.Authority;
import dev.nodgate.gate.budgets.Budgets;
import dev.nodgate.gate.budgets.GrantUses;
import dev.nodgate.gate.hooks.HookCalls;
import dev.nodgate.gate.idempotency.IdempotencyKey;
import dev.nodgate.gate.plans.Plans;
import dev.nodgate.gate.sessions.Sessions;
import dev.nodgate.gate.watching.ApprovedWrites;
import dev.nodgate.kit.Background;
import dev.nodgate.kit.messaging.Inbox;
import dev.nodgate.kit.messaging.Relay;
import dev.nodgate.kit.messaging.Tail;
import dev.nodgate.kit.store.Deadlines;
import dev.nodgate.kit.store.Retention;
import dev.nodgate.policy.call.ParamsHash;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Set;

/** Starts the gate's loops. */
@Singleton
class GateStartup {
    @Produces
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
            Tail tail,
            Authority authority,
            Retention retention,
            Deadlines deadlines,
            Endings endings,
            ActionWaiters waiters,
            Plans plans) {
        authority.start(background, tail, meters);
        relay.start(background, meters);
        inbox.followEvents(Set.of(Topic.DECISIONS), Duration.ZERO, ActionTable.ROWS, (tx, news) -> {
            endings.adopt(tx, news);
            plans.adopt(tx, news);
        });
        waiters.start(meters);
        plans.start(meters);
        deadlines.watch("deadlines", "select min(due_at) from actions", endings::expireOverdue);
        background.repeat("freezes", Duration.ofMillis(250), endings::voidFrozen);
        retention.drop("actions", Retention.ENDED_A_WEEK_AGO);
        retention.drop("idempotency", IdempotencyKey.FORGOTTEN);
        retention.drop("spending", Budgets.FORGOTTEN);
        retention.drop("grant_uses", GrantUses.FORGOTTEN);
        retention.drop("plans", Retention.ENDED_A_WEEK_AGO);
        retention.drop("sessions", Sessions.FORGOTTEN);
        retention.drop("hook_calls", HookCalls.FORGOTTEN);
        retention.drop("approved_writes", ApprovedWrites.FORGOTTEN);
    }
}
