package dev.nodgate.cli.mcp;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.cache.CacheBuilder;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.nodgate.cli.stack.Poll;
import dev.nodgate.client.Gate;
import dev.nodgate.client.GateException;
import dev.nodgate.client.ToolCall;
import dev.nodgate.policy.call.BadInput;
import dev.nodgate.policy.call.Body;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/** Puts each tool call before the gate, and lets everything else by. */
public final class Gatekeeper implements AutoCloseable {
    /** Each takes two threads. */
    private static final int MAX_OPEN_CALLS = 1000;

    private static final Duration TIME_TO_FINISH = Duration.ofSeconds(5);

    private record Cancelled(String session, JsonNode id) {}

    private final Gate gate;
    private final ProxySession session;
    private final Duration patience;
    private final Set<Attempt> open = ConcurrentHashMap.newKeySet();
    private final Parked parked = new Parked();

    /** Once it is closed, what still comes is dropped. */
    private final ExecutorService threads = new ThreadPoolExecutor(
            0,
            Integer.MAX_VALUE,
            1,
            TimeUnit.MINUTES,
            new SynchronousQueue<>(),
            new ThreadFactoryBuilder().setDaemon(true).build(),
            new ThreadPoolExecutor.DiscardPolicy());

    /** Over HTTP, a cancellation can overtake its call. */
    private final Map<Cancelled, Boolean> early = CacheBuilder.newBuilder()
            .maximumSize(MAX_OPEN_CALLS)
            .expireAfterWrite(Duration.ofMinutes(1))
            .<Cancelled, Boolean>build()
            .asMap();

    private final Outcomes outcomes = new Outcomes(parked, threads);

    /** After the patience, a held call is told that it is still waiting. */
    public Gatekeeper(Gate gate, ProxySession session, Duration patience) {
        this.gate = gate;
        this.session = session;
        this.patience = patience;
    }

    /** It never waits for the gate. */
    public void fromClient(Message message, Route route) {
        if (message.isToolCall()) {
            begin(message, route);
        } else if (cancelsHeldCall(message, route.scope())) {
            route.drop();
        } else {
            route.toServer(message.bytes());
        }
    }

    /** Returns what the client is to get. */
    public byte[] fromServer(Route route, byte[] bytes) {
        if (open.isEmpty() && !outcomes.awaitsTasks()) return bytes;
        Message message = Message.read(bytes).orElse(null);
        if (message == null) return bytes;
        outcomes.noteTask(message);
        if (message.isResponse()) {
            return find(attempt -> attempt.isHeardOn(route)
                            && attempt.hasId(message.id())
                            && attempt.isForwarded()
                            && open.remove(attempt))
                    .map(attempt -> outcomes.conclude(attempt, message))
                    .orElse(bytes);
        }
        if (!message.method().equals("notifications/progress")) return bytes;
        return find(attempt -> attempt.isHeardOn(route)
                        && attempt.hasProgressToken(message.params().path("progressToken"))
                        && attempt.heartbeats() > 0)
                .map(attempt -> Replies.progressAfter(attempt.heartbeats(), message))
                .orElse(bytes);
    }

    /** The client has gone without cancelling. Its call is not forwarded unless it is made again. */
    public void disconnect(Route route) {
        find(attempt -> attempt.route.equals(route)).ifPresent(this::park);
    }

    /** These routes' calls are cancelled, or can no longer be answered. */
    public void cancel(Predicate<Route> routes) {
        open.stream().filter(attempt -> routes.test(attempt.route)).forEach(this::cancel);
    }

    /** A session has ended, and nobody will come back for its calls. */
    public void endSession(String scope) {
        cancel(route -> route.scope().equals(scope));
        abandonParked(attempt -> attempt.route.scope().equals(scope));
    }

    /** The client has said all that it will. What needs no person still goes to the server. */
    public void finishAsking() {
        Poll.until(
                () -> open.stream()
                        .allMatch(attempt ->
                                attempt.isForwarded() || attempt.hold.pending().isPresent()),
                TIME_TO_FINISH);
        open.stream().filter(Attempt::leave).forEach(this::abandon);
        abandonParked(attempt -> true);
    }

    @Override
    public void close() {
        cancel(route -> true);
        abandonParked(attempt -> true);
        threads.shutdown();
        boolean unused = Uninterruptibles.awaitTerminationUninterruptibly(threads, TIME_TO_FINISH);
        session.close();
    }

    private void begin(Message message, Route route) {
        if (early.remove(new Cancelled(route.scope(), message.id())) != null) {
            route.drop();
            return;
        }
        Invocation call;
        try {
            call = Invocation.of(message);
            if (!makeRoom()) throw Body.invalid(MAX_OPEN_CALLS + " calls are held already.");
        } catch (BadInput e) {
            route.answer(Replies.notRun(message, refusal(e)));
            return;
        }
        abandonParked(attempt -> attempt.hold.isStale());
        var attempt = new Attempt(call, route, parked.take(call.key()).orElseGet(() -> ask(call, route)));
        open.add(attempt);
        threads.execute(() -> see(attempt));
    }

    /** A server may never answer a call. Forgetting one loses only its report. */
    private boolean makeRoom() {
        return open.size() < MAX_OPEN_CALLS
                || open.stream()
                        .filter(Attempt::isForwarded)
                        .max(Comparator.comparing(
                                attempt -> attempt.waited.elapsed().toSeconds()))
                        .map(open::remove)
                        .isPresent();
    }

    private Hold ask(Invocation call, Route route) {
        var hold = new Hold();
        // A task's result comes apart from its call, where the model could not be told of an edit.
        threads.execute(() -> hold.pursue(
                gate,
                () -> session.describe(
                        call, route.carriesEdits() && !call.message().params().has("task"))));
        return hold;
    }

    private void see(Attempt attempt) {
        try {
            Hold hold = attempt.hold;
            if (attempt.await(hold.decision(), patience) && attempt.await(hold.claim(threads), patience)) {
                ToolCall approved = hold.claim(threads).join();
                byte[] message =
                        approved.wasEdited() ? attempt.call.bytesWith(approved.paramsJson()) : attempt.call.bytes();
                attempt.forward(message);
            } else if (park(attempt)) {
                attempt.route.answer(Replies.notRun(attempt.call.message(), stillWaiting(attempt.hold)));
            }
        } catch (InterruptedException | RuntimeException e) {
            if (attempt.leave())
                attempt.route.answer(Replies.notRun(
                        attempt.call.message(),
                        refusal(e instanceof CompletionException ? requireNonNullElse(e.getCause(), e) : e)));
            abandon(attempt);
        }
    }

    private boolean park(Attempt attempt) {
        if (!attempt.leave()) return false;
        open.remove(attempt);
        parked.add(attempt.call.key(), attempt);
        return true;
    }

    /** The server is not told of a cancellation for a call that it never saw. */
    private boolean cancelsHeldCall(Message message, String scope) {
        if (!message.method().equals("notifications/cancelled")) return false;
        JsonNode id = message.params().path("requestId");
        // Without a session, two clients may have used the id. Both calls go, lest the cancelled one run.
        Predicate<Attempt> isNamed = attempt -> attempt.route.scope().equals(scope) && attempt.hasId(id);
        List<Attempt> named = open.stream().filter(isNamed).toList();
        abandonParked(isNamed);
        if (named.isEmpty() && !scope.isEmpty()) early.put(new Cancelled(scope, id), true);
        boolean allHeld = !named.isEmpty();
        for (Attempt attempt : named) allHeld &= cancel(attempt);
        return allHeld;
    }

    /** Returns whether it was still held. */
    private boolean cancel(Attempt attempt) {
        boolean held = attempt.leave();
        if (held) attempt.route.drop();
        else attempt.route.recall();
        abandon(attempt);
        return held;
    }

    private void abandon(Attempt attempt) {
        if (open.remove(attempt)) threads.execute(attempt.hold::abandon);
    }

    private void abandonParked(Predicate<Attempt> which) {
        parked.takeAll(which).forEach(hold -> threads.execute(hold::abandon));
    }

    private Optional<Attempt> find(Predicate<Attempt> wanted) {
        for (Attempt attempt : open) {
            if (wanted.test(attempt)) return Optional.of(attempt);
        }
        return Optional.empty();
    }

    private static String stillWaiting(Hold hold) {
        String cause = hold.pending()
                .map(answer -> "for a person to approve it (request %s, open until %s)"
                        .formatted(answer.id(), answer.expiresAt()))
                .orElse("for the gate");
        return "Nodgate: this call is still waiting " + cause + " and has not run. "
                + "To go on waiting, call the same tool again with the same arguments. Nobody is asked twice, and it runs at most once.";
    }

    private static String refusal(Throwable cause) {
        boolean explained = cause instanceof GateException || cause instanceof BadInput;
        String why = explained
                ? String.valueOf(cause.getMessage())
                : "The proxy failed with " + cause.getClass().getName() + ".";
        return "Nodgate refused this call, and it has not run. "
                + (why.contains("retry it unchanged") ? "" : "Do not retry it unchanged. ") + why;
    }
}
