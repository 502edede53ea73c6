package dev.nodgate.client;

import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs code only if the gate lets it. Thread-safe.
 *
 * <pre>{@code
 * var call = ToolCall.of("support-7", "refund", Map.of("amount_usd", 300)).reason("Charged twice");
 * Receipt receipt = Gate.fromEnvironment().run(call, () -> payments.refund(300));
 * }</pre>
 */
public final class Gate {
    private static final System.Logger LOG = System.getLogger(Gate.class.getName());

    /** Short, because proxies cut long requests. */
    private static final Duration WAIT = Duration.ofSeconds(25);

    /** The longest {@code delay} that a policy can set. */
    private static final Duration LONGEST_DELAY = Duration.ofSeconds(60);

    private static final Duration RETRY_PAUSE = Duration.ofMillis(500);

    public interface Work<T extends @Nullable Object, E extends Exception> {
        T run() throws E;
    }

    public interface VoidWork<E extends Exception> {
        void run() throws E;
    }

    private final Transport transport;
    private final Duration patience;
    private final Consumer<Answer> onPending;

    private Gate(Transport transport, Duration patience, Consumer<Answer> onPending) {
        this.transport = transport;
        this.patience = patience;
        this.onPending = onPending;
    }

    /** The token is null for a gate that trusts its network */
    public static Gate at(URI url, @Nullable String token) {
        return new Gate(new Transport(url, token), Duration.ofSeconds(30), answer -> {});
    }

    /** From {@code NODGATE_URL} and {@code NODGATE_TOKEN}. */
    public static Gate fromEnvironment() {
        String url = System.getenv("NODGATE_URL");
        if (url == null) throw new IllegalStateException("NODGATE_URL is not set");
        return at(URI.create(url), System.getenv("NODGATE_TOKEN"));
    }

    /** How long a waiting call keeps trying to rejoin a gate that has gone away; 30 seconds unless set. */
    public Gate withPatience(Duration outage) {
        return new Gate(transport, outage, onPending);
    }

    /** Calls {@code listener} when a call starts to wait for a person. */
    public Gate onPending(Consumer<Answer> listener) {
        return new Gate(transport, patience, listener);
    }

    /**
     * Asks, waits, claims, runs {@code work} and reports whether it threw. Interrupting the wait withdraws the request.
     *
     * @throws GateException if {@code work} was not run
     */
    public <T extends @Nullable Object, E extends Exception> T run(ToolCall call, Work<T, E> work) throws E {
        UUID id = permit(call);
        boolean succeeded = false;
        try {
            T result = work.run();
            succeeded = true;
            return result;
        } finally {
            tell(
                    "POST",
                    "/" + id + "/result",
                    Map.of("agent", call.agent(), "outcome", succeeded ? "succeeded" : "failed"));
        }
    }

    public <E extends Exception> void run(ToolCall call, VoidWork<E> work) throws E {
        run(call, () -> {
            work.run();
            return true;
        });
    }

    private UUID permit(ToolCall call) {
        try {
            Answer answer = transport.ask("POST", "", call.body(), call.key(), LONGEST_DELAY);
            if (answer.status().equals("pending")) answer = awaitDecision(answer);
            if (answer.status().equals("approved")) {
                // The key lets a claim whose answer was lost be repeated.
                answer = throughOutage(
                        "POST",
                        "/" + answer.id() + "/claim",
                        call.body(),
                        UUID.randomUUID().toString(),
                        Duration.ZERO);
            }
            if (!answer.proceed()) throw new GateException.Refused(answer);
            return answer.id();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new GateException.Unreachable("Interrupted while waiting for the gate.", e);
        }
    }

    private Answer awaitDecision(Answer pending) throws InterruptedException {
        String path = "/" + pending.id();
        Answer answer = pending;
        try {
            onPending.accept(pending);
            while (answer.status().equals("pending")) {
                answer = throughOutage("GET", path + "?wait=" + WAIT.toSeconds(), null, null, WAIT);
            }
            return answer;
        } finally {
            // Nobody should be asked about a call that nothing waits for.
            if (answer.status().equals("pending")) tell("DELETE", path, null);
        }
    }

    private Answer throughOutage(String method, String path, @Nullable Object body, @Nullable String key, Duration hold)
            throws InterruptedException {
        Instant giveUpAt = null;
        while (true) {
            try {
                return transport.ask(method, path, body, key, hold);
            } catch (GateException.Unreachable e) {
                if (giveUpAt == null) giveUpAt = Instant.now().plus(patience);
                if (!Instant.now().isBefore(giveUpAt)) throw e;
                Thread.sleep(RETRY_PAUSE.toMillis());
            }
        }
    }

    /** A failure here is logged, not thrown: the caller would take it to mean that the work had not run. */
    private void tell(String method, String path, @Nullable Object body) {
        boolean interrupted = Thread.interrupted();
        try {
            transport.send(method, path, body, null, Duration.ZERO);
        } catch (GateException e) {
            LOG.log(System.Logger.Level.WARNING, "{0} /v1/actions{1} failed: {2}", method, path, e.getMessage());
        } catch (InterruptedException e) {
            interrupted = true;
        } finally {
            if (interrupted) Thread.currentThread().interrupt();
        }
    }
}
