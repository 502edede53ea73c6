package dev.nodgate.gate.http;

import dev.nodgate.events.AgentHost;
import dev.nodgate.events.Worded;
import dev.nodgate.gate.hooks.HookReply;
import dev.nodgate.gate.hooks.Hooks;
import dev.nodgate.gate.hooks.Origin;
import dev.nodgate.gate.plans.Plans;
import dev.nodgate.gate.sessions.Sessions;
import dev.nodgate.gate.watching.Violations;
import dev.nodgate.gate.watching.WriteChecks;
import dev.nodgate.kit.http.Problem;
import io.vertx.ext.web.Router;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;

/** The agent API's calls for coding agents. */
@Singleton
class CodingRoutes {
    private final Endpoints endpoints;
    private final Bodies bodies;
    private final Plans plans;
    private final Sessions sessions;
    private final Violations violations;
    private final WriteChecks writeChecks;
    private final Hooks hooks;

    CodingRoutes(
            Endpoints endpoints,
            Plans plans,
            Sessions sessions,
            Violations violations,
            WriteChecks writeChecks,
            Hooks hooks) {
        this.endpoints = endpoints;
        bodies = endpoints.bodies;
        this.plans = plans;
        this.sessions = sessions;
        this.violations = violations;
        this.writeChecks = writeChecks;
        this.hooks = hooks;
    }

    void register(Router router) {
        endpoints.serve(router.post("/v1/hooks/:host"), this::hook);
        endpoints.serve(router.post("/v1/plans"), exchange -> {
            Duration wait = exchange.waitAsked();
            return bodies.read(exchange, plans::submit)
                    .thenCompose(answer -> wait.isZero()
                            ? CompletableFuture.completedFuture(answer)
                            : exchange.whileConnected(plans.await(answer.id(), wait, exchange.speaker()))
                                    .exceptionally(failure -> answer));
        });
        endpoints.serve(
                router.get("/v1/plans/:id"),
                exchange -> exchange.whileConnected(
                        plans.await(exchange.id("a plan"), exchange.waitAsked(), exchange.speaker())));
        endpoints.serve(router.post("/v1/sessions"), exchange -> bodies.read(exchange, sessions::open));
        endpoints.serve(router.post("/v1/sessions/:id/heartbeat"), exchange -> {
            UUID id = exchange.id("a session");
            return bodies.readIfAny(exchange, body -> sessions.heartbeat(id, body, exchange.speaker()));
        });
        endpoints.serve(router.delete("/v1/sessions/:id"), exchange -> {
            UUID id = exchange.id("a session");
            return bodies.readIfAny(exchange, body -> sessions.close(id, body.name("agent"), exchange.speaker()));
        });
        endpoints.serve(router.post("/v1/violations"), exchange -> bodies.read(exchange, violations::report));
        endpoints.serve(router.post("/v1/write-checks"), exchange -> bodies.read(exchange, writeChecks::check));
    }

    private CompletableFuture<Exchange.Text> hook(Exchange exchange) {
        AgentHost host = Worded.find(AgentHost.class, exchange.pathPart("host"))
                .orElseThrow(
                        () -> Problem.notFound("The host must be one of: " + Worded.choices(AgentHost.class) + "."));
        var origin = new Origin(exchange.request().headers()::get, exchange.speaker());
        return bodies.readHook(
                        exchange.request(),
                        (body, requireSmall) -> hooks.handle(host, origin, body, exchange::whileConnected, () -> {
                            requireSmall.run();
                            endpoints.requireRoom();
                        }))
                .exceptionally(failure -> HookReply.after(exchange.refusalFor(failure), host, origin))
                .thenApply(reply -> origin.isScript()
                        ? new Exchange.Text("text/plain; charset=utf-8", reply.forScript())
                        : new Exchange.Text("application/json", reply.text()));
    }
}
