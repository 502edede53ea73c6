package dev.nodgate.dashboard.signin;

import dev.nodgate.api.KnownOperator;
import dev.nodgate.api.Operator;
import dev.nodgate.api.Page;
import dev.nodgate.dashboard.DashboardSettings;
import dev.nodgate.dashboard.backend.ApprovalService;
import dev.nodgate.kit.Background;
import dev.nodgate.kit.http.Caller;
import dev.nodgate.kit.http.Problem;
import jakarta.enterprise.context.control.ActivateRequestContext;
import jakarta.inject.Singleton;
import jakarta.ws.rs.ProcessingException;
import java.time.Duration;
import java.util.List;
import org.eclipse.microprofile.rest.client.inject.RestClient;

/** New sign-in settings can take a role from someone who never comes back. Their clicks in Slack must stop counting. */
@Singleton
public class RoleRecheck {
    private final DashboardSettings settings;
    private final ApprovalService approvals;
    private final Caller caller;
    private boolean done;

    RoleRecheck(DashboardSettings settings, @RestClient ApprovalService approvals, Caller caller) {
        this.settings = settings;
        this.approvals = approvals;
        this.caller = caller;
    }

    public void start(Background background) {
        background.repeat("role-recheck", Duration.ofSeconds(1), () -> {
            try {
                if (!done) recheck();
                done = true;
            } catch (Problem | ProcessingException e) {
                // The approval service may start later than this one.
            }
        });
    }

    @ActivateRequestContext
    void recheck() {
        caller.set(new Operator("dashboard", List.of()));
        String cursor = null;
        do {
            Page<KnownOperator> page = approvals.operators(cursor, null);
            for (KnownOperator known : page.items()) {
                if (known.mayDecide() && !mayStillDecide(known)) approvals.demote(known.name());
            }
            cursor = page.next();
        } while (cursor != null);
    }

    private boolean mayStillDecide(KnownOperator known) {
        boolean canSignIn =
                known.name().equals(settings.operatorName()) == settings.oidc().isEmpty();
        return canSignIn && Role.mayDecide(Role.of(new Operator(known.name(), known.groups()), settings));
    }
}
