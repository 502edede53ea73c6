package dev.nodgate.dashboard;

import dev.nodgate.dashboard.pages.Changes;
import dev.nodgate.dashboard.pages.Pulse;
import dev.nodgate.dashboard.signin.Passes;
import dev.nodgate.dashboard.signin.RoleRecheck;
import dev.nodgate.kit.Background;
import dev.nodgate.kit.messaging.Tail;
import dev.nodgate.kit.store.Retention;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;

/** Starts the dashboard's loops. */
@Singleton
class DashboardStartup {
    void start(
            @Observes StartupEvent event,
            Background background,
            Tail tail,
            Retention retention,
            Pulse pulse,
            Changes changes,
            RoleRecheck roles) {
        changes.start(background, tail, pulse);
        roles.start(background);
        retention.drop("passes", Passes.FORGOTTEN);
    }
}
