package dev.nodgate.gate.http;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import dev.nodgate.events.json.Wire;
import dev.nodgate.gate.authority.Speaker;
import dev.nodgate.kit.http.Params;
import dev.nodgate.kit.http.Problem;
import dev.nodgate.policy.call.BadInput;
import io.vertx.core.Context;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.RoutingContext;
import java.time.Duration;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One request and its answer. Its body is read within limits, and every failure is answered as a problem. */
final class Exchange {
    private static final CharSequence JSON = HttpHeaders.createOptimized("application/json");

    private static final int MAX_WAIT_SECONDS = 60;

    /** An answer that is sent as it is. */
    record Text(String mediaType, String text) {}

    private final RoutingContext routing;
    private final Consumer<Problem> onRefusal;
    private final Context eventLoop = Vertx.currentContext();

    private @Nullable Speaker speaker;

    Exchange(RoutingContext routing, Consumer<Problem> onRefusal) {
        this.onRefusal = onRefusal;
        this.routing = routing;
    }

    HttpServerRequest request() {
        return routing.request();
    }

    void admit(Speaker admitted) {
        speaker = admitted;
    }

    Speaker speaker() {
        return requireNonNull(speaker);
    }

    UUID actionId() {
        return Params.actionId(pathPart("id"));
    }

    UUID id(String what) {
        return Params.id(what, pathPart("id"));
    }

    String pathPart(String name) {
        return routing.pathParam(name);
    }

    Duration waitAsked() {
        return Duration.ofSeconds(
                Math.min(Params.number("wait", query("wait"), 0, Long.MAX_VALUE, 0), MAX_WAIT_SECONDS));
    }

    @Nullable
    String query(String name) {
        if (request().query() == null) return null;
        try {
            return request().getParam(name);
        } catch (IllegalArgumentException e) {
            throw Problem.invalid("The query string is not validly encoded.");
        }
    }

    /** Gives up {@code waiter} if the agent hangs up first. */
    <T> CompletableFuture<T> whileConnected(CompletableFuture<T> waiter) {
        eventLoop.runOnContext(nothing -> {
            if (routing.response().closed()) waiter.cancel(false);
            else if (!routing.response().ended()) routing.response().closeHandler(closed -> waiter.cancel(false));
        });
        return waiter;
    }

    void answer(Supplier<? extends CompletableFuture<?>> work) {
        CompletableFuture<?> result;
        try {
            result = work.get();
        } catch (RuntimeException e) {
            result = CompletableFuture.failedFuture(e);
        }
        var unused = result.whenComplete((body, failure) -> eventLoop.runOnContext(nothing -> {
            HttpServerResponse response = routing.response();
            if (response.closed()) return;
            if (body instanceof Text text) {
                response.putHeader(HttpHeaders.CONTENT_TYPE, text.mediaType()).end(text.text());
            } else if (failure == null) {
                response.putHeader(HttpHeaders.CONTENT_TYPE, JSON).end(Buffer.buffer(Wire.bytes(body)));
            } else {
                refuse(response, failure);
            }
        }));
    }

    Problem refusalFor(Throwable failure) {
        Problem problem = Throwables.getRootCause(failure) instanceof BadInput bad
                ? new Problem(400, bad.code(), String.valueOf(bad.getMessage()))
                : Problem.from(failure);
        onRefusal.accept(problem);
        return problem;
    }

    private void refuse(HttpServerResponse response, Throwable failure) {
        Problem problem = refusalFor(failure);
        problem.headers().forEach(response::putHeader);
        response.setStatusCode(problem.body().status()).end(Buffer.buffer(Wire.bytes(problem.body())));
        // A client that is still sending reads the answer only if the rest of its body is taken.
        if (!request().isEnded()) request().resume();
    }
}
