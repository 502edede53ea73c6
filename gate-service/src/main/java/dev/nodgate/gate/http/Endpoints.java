package dev.nodgate.gate.http;

import dev.nodgate.gate.GateSettings;
import dev.nodgate.gate.authority.Authority;
import dev.nodgate.kit.http.Problem;
import dev.nodgate.kit.messaging.Relay;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.Route;
import jakarta.inject.Singleton;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;

/** What every route of the agent API shares: admission, bodies and the limit on the backlog. */
@Singleton
class Endpoints {
    final Bodies bodies;
    private final Admission admission;
    private final Relay relay;
    private final Authority authority;
    private final long maxBacklogBytes;

    Endpoints(GateSettings settings, Relay relay, Authority authority) {
        this.authority = authority;
        bodies = new Bodies(settings);
        admission = new Admission(settings.token(), settings.trust());
        maxBacklogBytes = settings.maxBacklogBytes();
        this.relay = relay;
    }

    void serve(Route route, Function<Exchange, CompletableFuture<?>> work) {
        route.handler(routing -> {
            var exchange = new Exchange(routing);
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
}
