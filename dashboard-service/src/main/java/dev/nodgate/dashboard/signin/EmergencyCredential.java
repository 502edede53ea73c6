package dev.nodgate.dashboard.signin;

import dev.nodgate.api.Operator;
import dev.nodgate.dashboard.DashboardSettings;
import dev.nodgate.kit.http.BearerToken;
import dev.nodgate.kit.http.Problem;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.Startup;
import io.vertx.core.http.HttpServerRequest;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jboss.logging.Logger;

/** A token that can freeze agents, and do nothing else, with no help from the identity provider. */
@Singleton
@Startup
class EmergencyCredential {
    private static final Logger LOG = Logger.getLogger(EmergencyCredential.class);
    private static final Duration LONGEST = Duration.ofDays(90);
    private static final Operator HOLDER = new Operator("EMERGENCY CREDENTIAL", List.of());

    private final Optional<BearerToken> token;
    private final Instant until;
    private final Counter uses;

    EmergencyCredential(DashboardSettings settings, MeterRegistry meters) {
        token = settings.emergencyToken().map(secret -> new BearerToken("NODGATE_DASHBOARD_EMERGENCY_TOKEN", secret));
        until = settings.emergencyUntil().orElse(Instant.MAX);
        if (token.isPresent() && until.isAfter(Instant.now().plus(LONGEST))) {
            throw new IllegalStateException("An emergency token needs NODGATE_DASHBOARD_EMERGENCY_UNTIL: a time within "
                    + LONGEST.toDays() + " days");
        }
        if (token.isPresent()) LOG.warnf("An emergency credential can freeze agents until %s", until);
        uses = meters.counter("nodgate.dashboard.emergency.uses");
    }

    boolean isPresentedIn(HttpServerRequest request) {
        return token.filter(secret -> secret.isPresentedIn(request.getHeader("Authorization")))
                .isPresent();
    }

    /** For a request that presents it. Throws {@link Problem} unless that is a freeze, and in time. */
    Operator use(HttpServerRequest request, boolean freezes) {
        uses.increment();
        LOG.errorf(
                "The emergency credential was presented from %s",
                request.connection().remoteAddress().hostAddress());
        if (!Instant.now().isBefore(until))
            throw Problem.unauthorized("The emergency credential expired at " + until + ".");
        if (!freezes) throw new Problem(403, "forbidden", "The emergency credential can only freeze agents.");
        return HOLDER;
    }
}
