package dev.nodgate.gate.http;

import com.google.common.base.CharMatcher;
import dev.nodgate.events.ActionEvent;
import dev.nodgate.events.Status;
import dev.nodgate.gate.actions.ActionWaiters;
import dev.nodgate.gate.actions.Answer;
import dev.nodgate.gate.actions.Claims;
import dev.nodgate.gate.actions.Endings;
import dev.nodgate.gate.asking.Ask;
import dev.nodgate.gate.asking.Judge;
import dev.nodgate.kit.http.Params;
import dev.nodgate.kit.http.Problem;
import dev.nodgate.policy.call.Body;
import io.vertx.ext.web.Router;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The agent API, on plain Vert.x routes: they cost a third less a call than REST resources. See openapi.yaml. */
@Singleton
class AgentRoutes {
    private final Endpoints endpoints;
    private final Bodies bodies;
    private final Judge judge;
    private final Claims claims;
    private final Endings endings;
    private final ActionWaiters waiters;

    AgentRoutes(Endpoints endpoints, Judge judge, Claims claims, Endings endings, ActionWaiters waiters) {
        this.endpoints = endpoints;
        bodies = endpoints.bodies;
        this.judge = judge;
        this.claims = claims;
        this.endings = endings;
        this.waiters = waiters;
    }

    void register(@Observes Router router, CodingRoutes coding) {
        endpoints.serve(router.post("/v1/actions"), this::ask);
        endpoints.serve(
                router.get("/v1/actions/:id"),
                exchange -> waitFor(exchange, exchange.actionId(), exchange.waitAsked()));
        endpoints.serve(
                router.delete("/v1/actions/:id"),
                exchange -> endings.withdraw(exchange.actionId(), exchange.speaker()));
        endpoints.serve(router.post("/v1/actions/:id/claim"), this::claim);
        endpoints.serve(router.post("/v1/actions/:id/result"), this::report);
        coding.register(router);
        endpoints.serve(router.route("/v1/*"), exchange -> {
            throw Problem.notFound("The agent API has no such call; see /q/openapi.");
        });
    }

    private CompletableFuture<Answer> ask(Exchange exchange) {
        endpoints.requireRoom();
        Duration wait = exchange.waitAsked();
        String key = idempotencyKey(exchange);
        return bodies.read(
                        exchange,
                        body -> judge.judge(new Ask(body.call(), exchange.speaker(), key, body.unknownFields())))
                .thenCompose(answer -> {
                    if (answer.status() != Status.PENDING || wait.isZero())
                        return CompletableFuture.completedFuture(answer);
                    return waitFor(exchange, answer.id(), wait)
                            // The request is recorded, so the agent must learn its id even if waiting fails.
                            .exceptionally(failure -> answer)
                            .thenApply(later -> answer.replayed() == null ? later : later.asReplay());
                });
    }

    private CompletableFuture<Answer> waitFor(Exchange exchange, UUID id, Duration wait) {
        return exchange.whileConnected(waiters.await(id, wait, exchange.speaker()));
    }

    private CompletableFuture<Answer> claim(Exchange exchange) {
        UUID id = exchange.actionId();
        String key = idempotencyKey(exchange);
        return bodies.read(exchange, body -> claims.claim(id, body.call(), exchange.speaker(), key));
    }

    private CompletableFuture<Claims.Receipt> report(Exchange exchange) {
        UUID id = exchange.actionId();
        return bodies.read(
                exchange,
                body -> claims.report(
                        id,
                        body.requiredName("agent"),
                        Params.word("outcome", body.requiredName("outcome"), ActionEvent.Result.class)));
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
