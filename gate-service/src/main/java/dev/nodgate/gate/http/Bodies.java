package dev.nodgate.gate.http;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import dev.nodgate.events.json.Json;
import dev.nodgate.gate.GateSettings;
import dev.nodgate.kit.http.Problem;
import dev.nodgate.policy.call.Body;
import dev.nodgate.policy.call.StrictJson;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerRequest;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Reads request bodies. Large ones share a fixed amount of memory, and are parsed off the event loop. */
final class Bodies {
    private static final int LARGE_BYTES = 16 << 10;
    private static final int MAX_REPORT_BYTES = 16 << 20;
    private static final int MAX_LARGE_BYTES_HELD = 96 << 20;

    private final int maxBytes;
    private final StrictJson json;
    private final Semaphore room = new Semaphore(MAX_LARGE_BYTES_HELD);
    private final Executor largeWork = Executors.newFixedThreadPool(
            Runtime.getRuntime().availableProcessors(),
            new ThreadFactoryBuilder()
                    .setNameFormat("large-body-%d")
                    .setDaemon(true)
                    .build());

    Bodies(GateSettings settings) {
        maxBytes = settings.maxBodyBytes();
        json = new StrictJson(settings.maxNesting());
    }

    <T> CompletableFuture<T> read(Exchange exchange, Function<Body, CompletableFuture<T>> then) {
        return read(exchange.request(), maxBytes, bytes -> then.apply(vouched(exchange, json.parse(bytes))));
    }

    <T> CompletableFuture<T> readIfAny(Exchange exchange, Function<Body, CompletableFuture<T>> then) {
        return read(
                exchange.request(),
                maxBytes,
                bytes -> then.apply(vouched(exchange, bytes.length == 0 ? Json.Obj.EMPTY : json.parse(bytes))));
    }

    /** Checked here, so that no route can forget that a key speaks only for its own agents. */
    private static Body vouched(Exchange exchange, Json json) {
        var body = new Body(json);
        if (body.value("agent") instanceof Json.Str agent) exchange.speaker().require(agent.value());
        return body;
    }

    /** A host's report holds the tool's whole output, which is not kept. For a call, run the check of the usual limit. */
    <T> CompletableFuture<T> readHook(
            HttpServerRequest request, BiFunction<Body, Runnable, CompletableFuture<T>> then) {
        return read(
                request,
                Math.max(maxBytes, MAX_REPORT_BYTES),
                bytes -> then.apply(new Body(json.parse(bytes)), () -> {
                    if (bytes.length > maxBytes) throw tooLarge(maxBytes);
                }));
    }

    private <T> CompletableFuture<T> read(
            HttpServerRequest request, int limit, Function<byte[], CompletableFuture<T>> then) {
        return new Upload(request, limit).start().thenCompose(bytes -> {
            if (bytes.length <= LARGE_BYTES) return then.apply(bytes);
            return CompletableFuture.completedFuture(bytes)
                    .thenComposeAsync(then, largeWork)
                    .whenComplete((result, failure) -> room.release(bytes.length));
        });
    }

    private static Problem tooLarge(int limit) {
        return new Problem(413, "too_large", "The body is larger than " + limit + " bytes.");
    }

    private final class Upload {
        private final HttpServerRequest request;
        private final int limit;
        private final CompletableFuture<byte[]> whole = new CompletableFuture<>();
        private Buffer received = Buffer.buffer();
        private int reserved;

        Upload(HttpServerRequest request, int limit) {
            this.limit = limit;
            this.request = request;
        }

        CompletableFuture<byte[]> start() {
            if (request.isEnded()) return CompletableFuture.completedFuture(new byte[0]);
            request.handler(this::add)
                    .exceptionHandler(broken -> abandon(Problem.invalid("The body did not arrive whole.")))
                    .endHandler(nothing -> whole.complete(received.getBytes()))
                    .resume();
            return whole;
        }

        private void add(Buffer chunk) {
            if (whole.isDone()) return;
            int size = received.length() + chunk.length();
            if (size > limit) {
                abandon(tooLarge(limit));
            } else if (size > LARGE_BYTES && !room.tryAcquire(size - reserved)) {
                abandon(Problem.overloaded());
            } else {
                if (size > LARGE_BYTES) reserved = size;
                received = received.length() == 0 ? chunk : received.appendBuffer(chunk);
            }
        }

        private void abandon(Problem problem) {
            if (!whole.completeExceptionally(problem)) return;
            room.release(reserved);
            received = Buffer.buffer();
        }
    }
}
