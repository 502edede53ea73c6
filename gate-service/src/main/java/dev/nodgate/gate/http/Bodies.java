package dev.nodgate.gate.http;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import dev.nodgate.events.json.Json;
import dev.nodgate.gate.GateSettings;
import dev.nodgate.gate.load.BodyMemory;
import dev.nodgate.kit.http.Problem;
import dev.nodgate.policy.call.Body;
import dev.nodgate.policy.call.StrictJson;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerRequest;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Reads request bodies. They share a fixed amount of memory, and large ones are parsed off the event loop. */
final class Bodies {

    private static final int MAX_REPORT_BYTES = 16 << 20;

    /** A large body holds memory while it arrives. */
    private static final Duration UPLOAD_TIME = Duration.ofSeconds(20);

    private final int maxBytes;
    private final StrictJson json;
    private final BodyMemory memory = new BodyMemory();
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
        BodyMemory.Lease lease = memory.lease();
        Function<byte[], CompletableFuture<T>> ifRoom = bytes -> {
            if (!lease.holdWhole(bytes)) throw Problem.overloaded();
            return then.apply(bytes);
        };
        return new Upload(request, limit, lease)
                .start()
                .thenCompose(bytes -> bytes.length <= BodyMemory.LARGE_BYTES
                        ? ifRoom.apply(bytes)
                        : CompletableFuture.completedFuture(bytes).thenComposeAsync(ifRoom, largeWork))
                .whenComplete((result, failure) -> lease.release());
    }

    private static Problem tooLarge(int limit) {
        return new Problem(413, "too_large", "The body is larger than " + limit + " bytes.");
    }

    private static final class Upload {
        private final HttpServerRequest request;
        private final int limit;
        private final CompletableFuture<byte[]> whole = new CompletableFuture<>();
        private Buffer received = Buffer.buffer();
        private final BodyMemory.Lease lease;

        Upload(HttpServerRequest request, int limit, BodyMemory.Lease lease) {
            this.lease = lease;
            this.limit = limit;
            this.request = request;
        }

        CompletableFuture<byte[]> start() {
            if (request.isEnded()) return CompletableFuture.completedFuture(new byte[0]);
            request.handler(this::add)
                    .exceptionHandler(broken -> abandon(Problem.invalid("The body did not arrive whole.")))
                    .endHandler(nothing -> {
                        byte[] bytes = received.getBytes();
                        received = Buffer.buffer(0);
                        whole.complete(bytes);
                    })
                    .resume();
            return whole;
        }

        private void add(Buffer chunk) {
            if (whole.isDone()) return;
            int size = received.length() + chunk.length();
            if (size > limit) {
                abandon(tooLarge(limit));
            } else if (!lease.holdArriving(size)) {
                abandon(Problem.overloaded());
            } else {

                if (size > BodyMemory.LARGE_BYTES && received.length() <= BodyMemory.LARGE_BYTES) limitTime();
                received = received.length() == 0 ? chunk : received.appendBuffer(chunk);
            }
        }

        private void limitTime() {
            Vertx vertx = Vertx.currentContext().owner();
            long timer = vertx.setTimer(
                    UPLOAD_TIME.toMillis(),
                    fired -> abandon(new Problem(
                            408,
                            "too_slow",
                            "The body did not arrive within " + UPLOAD_TIME.toSeconds() + " seconds.")));
            var unused = whole.whenComplete((bytes, failure) -> vertx.cancelTimer(timer));
        }

        private void abandon(Problem problem) {
            whole.completeExceptionally(problem);
            received = Buffer.buffer();
        }
    }
}
