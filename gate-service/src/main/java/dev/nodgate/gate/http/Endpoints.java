package dev.nodgate.gate.http;

import dev.nodgate.gate.GateSettings;
import dev.nodgate.gate.authority.Authority;
import dev.nodgate.kit.http.Problem;
import dev.nodgate.kit.messaging.Relay;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.Route;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;

/** What every route of the agent API shares: admission, bodies and the limit on the backlog. */
@Singleton
class Endpoints {
    final Bodies bodies;
    private final Admission admission;
    private final Relay relay;
    private final MeterRegistry meters;
    private final Authority authority;
    private final long maxBacklogBytes;

    Endpoints(GateSettings settings, Relay relay, Authority authority, MeterRegistry meters) {
        this.meters = meters;
        // An alert cannot see a counter rise from nothing.
        List.of("unavailable", "overloaded", "too_many_calls").forEach(this::refusals);
        this.authority = authority;
        bodies = new Bodies(settings);
        admission = new Admission(settings.token(), settings.trust());
        maxBacklogBytes = settings.maxBacklogBytes();
        this.relay = relay;
    }

    void serve(Route route, Function<Exchange, CompletableFuture<?>> work) {
        Consumer<Problem> countRefusal =
                problem -> refusals(problem.body().code()).increment();
        route.handler(routing -> {
            var exchange = new Exchange(routing, countRefusal);
            exchange.answer(() -> {
                HttpServerRequest request = exchange.request();
                exchange.admit(admission.check(
                        request.getHeader("Authorization"),
                        () -> request.connection().remoteAddress().hostAddress(),
                        authority.lastKnown()));
                return work.apply(exchange);
            });
        });
    }

    void requireRoom() {
        if (relay.backlogBytes() > maxBacklogBytes)
            throw Problem.unavailable("Too many records are waiting to reach the audit log.");
    }

    private Counter refusals(String code) {
        return meters.counter("nodgate.gate.refusals", "code", code);
    }
}
