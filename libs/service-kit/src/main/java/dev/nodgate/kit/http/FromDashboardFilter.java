package dev.nodgate.kit.http;

import dev.nodgate.api.CallerTokens;
import dev.nodgate.events.Service;
import dev.nodgate.kit.SharedSettings;
import jakarta.ws.rs.container.ContainerRequestContext;
import java.util.Optional;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jboss.resteasy.reactive.server.ServerRequestFilter;

/** Checks the dashboard's token and notes whom it names. With no key set, nobody gets in. */
public class FromDashboardFilter {
    private final Optional<CallerTokens> tokens;
    private final Caller caller;

    FromDashboardFilter(
            @ConfigProperty(name = "quarkus.application.name") Service service,
            SharedSettings settings,
            Caller caller) {
        tokens = settings.callerKey().map(secret -> new CallerTokens(service, secret));
        this.caller = caller;
    }

    @FromDashboard
    @ServerRequestFilter
    void check(ContainerRequestContext request) {
        caller.set(
                tokens.flatMap(checker -> checker.verify(BearerToken.valueOf(request.getHeaderString("Authorization"))))
                        .orElseThrow(() -> Problem.unauthorized("This service takes calls only from the dashboard.")));
    }
}
