package dev.nodgate.client;

import java.net.URI;
import java.time.Duration;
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
    /** The longest {@code delay} that a policy can set. */
    private static final Duration LONGEST_DELAY = Duration.ofSeconds(60);

    public interface Work<T extends @Nullable Object, E extends Exception> {
        T run() throws E;
    }

    public interface VoidWork<E extends Exception> {
        void run() throws E;
    }

    public interface EditableWork<T extends @Nullable Object, E extends Exception> {
        T run(ToolCall approved) throws E;
    }

    private final Transport transport;
    private final Duration patience;
    private final Consumer<Answer> onPending;

    private Gate(Transport transport, Duration patience, Consumer<Answer> onPending) {
        this.transport = transport;
        this.patience = patience;
        this.onPending = onPending;
    }

    /** The token is null for a gate that trusts its network. */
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
        if (call.acceptsEdits())
            throw new IllegalArgumentException("This work cannot run an edited call; use runAsApproved");
        return carryOut(call, approved -> work.run());
    }

    public <E extends Exception> void run(ToolCall call, VoidWork<E> work) throws E {
        run(call, () -> {
            work.run();
            return true;
        });
    }

    /** Like {@link #run}, but the approver may edit the parameters, so {@code work} must take them from the call that it is given. */
    public <T extends @Nullable Object, E extends Exception> T runAsApproved(ToolCall call, EditableWork<T, E> work)
            throws E {
        return carryOut(call.acceptingEdits(), work);
    }

    /** Only asks. The other steps are the caller's. */
    public Action ask(ToolCall call) throws InterruptedException {
        return new Action(transport, patience, call, transport.ask("POST", "", call.body(), call.key(), LONGEST_DELAY));
    }

    private <T extends @Nullable Object, E extends Exception> T carryOut(ToolCall call, EditableWork<T, E> work)
            throws E {
        Action action;
        ToolCall approved;
        try {
            action = ask(call);
            awaitDecision(action);
            approved = action.claim();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new GateException.Unreachable("Interrupted while waiting for the gate.", e);
        }
        boolean succeeded = false;
        try {
            T result = work.run(approved);
            succeeded = true;
            return result;
        } finally {
            action.report(succeeded);
        }
    }

    private void awaitDecision(Action action) throws InterruptedException {
        try {
            if (action.isPending()) onPending.accept(action.answer());
            action.awaitDecision();
        } finally {
            // Nobody should be asked about a call that nothing waits for.
            action.withdraw();
        }
    }
}
