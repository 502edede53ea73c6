package dev.nodgate.cli.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Stopwatch;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * One request's wait on a hold.
 *
 * <pre>
 * HELD -> FORWARDED | LEFT (answered by the proxy, cancelled, or its client has gone)
 * </pre>
 */
final class Attempt {
    private static final Duration HEARTBEAT = Duration.ofSeconds(1);

    /** A gate that is merely slow causes no progress messages before this. */
    private static final Duration QUIET = Duration.ofSeconds(5);

    private enum State {
        HELD,
        FORWARDED,
        LEFT
    }

    final Invocation call;
    final Route route;
    final Hold hold;
    final Stopwatch waited = Stopwatch.createStarted();

    private final CompletableFuture<Void> left = new CompletableFuture<>();
    private volatile State state = State.HELD;
    private final AtomicInteger heartbeats = new AtomicInteger();

    Attempt(Invocation call, Route route, Hold hold) {
        this.call = call;
        this.route = route;
        this.hold = hold;
    }

    /** Returns whether the step has ended, and not the patience or the request. */
    boolean await(CompletableFuture<?> step, Duration patience) throws InterruptedException {
        if (step.isDone()) return !left.isDone();
        var over = new CountDownLatch(1);
        var unused = CompletableFuture.anyOf(step, left).whenComplete((result, failure) -> over.countDown());

        while (!over.await(
                Math.min(HEARTBEAT.toMillis(), patience.minus(waited.elapsed()).toMillis()), TimeUnit.MILLISECONDS)) {
            if (hold.pending().isPresent() || waited.elapsed().compareTo(QUIET) > 0) beat();
            if (waited.elapsed().plusMillis(1).compareTo(patience) >= 0) return false;
        }
        return !left.isDone();
    }

    private synchronized void beat() {
        if (state != State.HELD) return;
        JsonNode token = call.message().progressToken();
        String text = hold.pending().isPresent() ? "Waiting for a person to approve this call" : "Waiting for the gate";
        route.keepAlive(token.isMissingNode() ? null : Replies.progress(token, heartbeats.getAndIncrement(), text));
    }

    int heartbeats() {
        return heartbeats.get();
    }

    /** Under the same lock as {@link #leave}, so that a cancellation either prevents the call or follows it. */
    synchronized void forward(byte[] message) {
        if (state != State.HELD) return;
        state = State.FORWARDED;
        hold.noteForwarded();
        route.toServer(message);
    }

    /** Returns whether it was still held. */
    synchronized boolean leave() {
        if (state != State.HELD) return false;
        state = State.LEFT;
        left.complete(null);
        return true;
    }

    boolean isForwarded() {
        return state == State.FORWARDED;
    }

    /** Without a session, clients' ids collide, and an answer can come only on the call's own route. */
    boolean isHeardOn(Route other) {
        return route.equals(other) || (!other.scope().isEmpty() && other.scope().equals(route.scope()));
    }

    boolean hasId(JsonNode id) {
        return call.message().id().equals(id);
    }

    boolean hasProgressToken(JsonNode token) {
        return call.message().progressToken().equals(token);
    }
}
