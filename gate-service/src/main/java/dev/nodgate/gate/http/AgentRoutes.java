package dev.nodgate.gate.http;

import com.google.common.base.CharMatcher;
import dev.nodgate.events.ActionEvent;
import dev.nodgate.events.Status;
import dev.nodgate.gate.GateSettings;
import dev.nodgate.gate.actions.Answer;
import dev.nodgate.gate.actions.Claims;
import dev.nodgate.gate.actions.Endings;
import dev.nodgate.gate.actions.Waiters;
import dev.nodgate.gate.asking.Ask;
import dev.nodgate.gate.asking.Judge;
import dev.nodgate.kit.http.Params;
import dev.nodgate.kit.http.Problem;
import dev.nodgate.kit.messaging.Relay;
import dev.nodgate.policy.call.Body;
import io.micrometer.core.instrument.MeterRegistry;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.ext.web.Route;
import io.vertx.ext.web.Router;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The agent API, on plain Vert.x routes: they cost a third less a call than REST resources. See openapi.yaml. */
@Singleton
class AgentRoutes {
    private static final int MAX_WAIT_SECONDS = 60;

    private final Admission admission;
    private final Bodies bodies;
    private final long maxBacklogBytes;
    private final Judge judge;
    private final Claims claims;
    private final Endings endings;
    private final Waiters waiters;
    private final Relay relay;
    private final VerdictMeters meters;

    AgentRoutes(
            GateSettings settings,
            Judge judge,
            Claims claims,
            Endings endings,
            Waiters waiters,
            Relay relay,
            MeterRegistry registry) {
        admission = new Admission(settings.token(), settings.trust());
        bodies = new Bodies(settings);
        maxBacklogBytes = settings.maxBacklogBytes();
        this.judge = judge;
        this.claims = claims;
        this.endings = endings;
        this.waiters = waiters;
        this.relay = relay;
        meters = new VerdictMeters(registry);
    }

    void register(@Observes Router router) {
        serve(router.post("/v1/actions"), this::ask);
        serve(router.get("/v1/actions/:id"), exchange -> waitFor(exchange, exchange.actionId(), waitOf(exchange)));
        serve(router.delete("/v1/actions/:id"), exchange -> endings.withdraw(exchange.actionId()));
        serve(router.post("/v1/actions/:id/claim"), this::claim);
        serve(router.post("/v1/actions/:id/result"), this::report);
        serve(router.route("/v1/*"), exchange -> {
            throw Problem.notFound("The agent API has no such call; see /q/openapi.");
        });
    }

    private void serve(Route route, Function<Exchange, CompletableFuture<?>> work) {
        route.handler(routing -> {
            var exchange = new Exchange(routing);
            exchange.answer(() -> {
                HttpServerRequest request = exchange.request();
                admission.check(
                        request.getHeader("Authorization"),
                        () -> request.connection().remoteAddress().hostAddress());
                return work.apply(exchange);
            });
        });
    }

    private CompletableFuture<Answer> ask(Exchange exchange) {
        if (relay.backlogBytes() > maxBacklogBytes) {
            throw Problem.unavailable("Too many records are waiting to reach the audit log.");
        }
        long startedAt = System.nanoTime();
        Duration wait = waitOf(exchange);
        String key = idempotencyKey(exchange);
        return bodies.read(exchange.request(), body -> judge.judge(new Ask(body.call(), key, body.unknownFields())))
                .thenCompose(answer -> {
                    meters.record(answer, System.nanoTime() - startedAt);
                    if (answer.status() != Status.PENDING || wait.isZero())
                        return CompletableFuture.completedFuture(answer);
                    return waitFor(exchange, answer.id(), wait)
                            // The request is recorded, so the agent must learn its id even if waiting fails.
                            .exceptionally(failure -> answer)
                            .thenApply(later -> answer.replayed() == null ? later : later.asReplay());
                });
    }

    private CompletableFuture<Answer> waitFor(Exchange exchange, UUID id, Duration wait) {
        return exchange.whileConnected(waiters.await(id, wait));
    }

    private CompletableFuture<Answer> claim(Exchange exchange) {
        UUID id = exchange.actionId();
        String key = idempotencyKey(exchange);
        return bodies.read(exchange.request(), body -> claims.claim(id, body.call(), key));
    }

    private CompletableFuture<Claims.Receipt> report(Exchange exchange) {
        UUID id = exchange.actionId();
        return bodies.read(
                exchange.request(),
                body -> claims.report(
                        id,
                        body.requiredName("agent"),
                        Params.word("outcome", body.requiredName("outcome"), ActionEvent.Result.class)));
    }

    private static Duration waitOf(Exchange exchange) {
        long seconds = Params.number("wait", exchange.query("wait"), 0, Long.MAX_VALUE, 0);
        return Duration.ofSeconds(Math.min(seconds, MAX_WAIT_SECONDS));
    }

    /** The IETF draft has the key in quotes; most clients send it bare. */
    private static @Nullable String idempotencyKey(Exchange exchange) {
        String header = exchange.request().getHeader("Idempotency-Key");
        if (header == null) return null;
        String key = CharMatcher.is('"').trimFrom(header);
        if (key.isEmpty()) throw Problem.invalid("\"Idempotency-Key\" must not be empty.");
        return Body.checkName("Idempotency-Key", key);
    }
}
