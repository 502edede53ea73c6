package dev.nodgate.client;

import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One call that has been put before the gate, for code that needs the steps apart: {@link #awaitDecision}, {@link
 * #claim}, run it, {@link #report}. Otherwise use {@link Gate#run}. Thread-safe.
 */
public final class Action {
    private static final System.Logger LOG = System.getLogger(Action.class.getName());

    /** Short, because proxies cut long requests. */
    private static final Duration WAIT = Duration.ofSeconds(25);

    private static final Duration RETRY_PAUSE = Duration.ofMillis(500);

    private final Transport transport;
    private final Duration patience;
    private final ToolCall asked;
    private final String path;
    private volatile Answer latest;

    Action(Transport transport, Duration patience, ToolCall asked, Answer first) {
        this.transport = transport;
        this.patience = patience;
        this.asked = asked;
        path = "/" + first.id();
        latest = first;
    }

    /** What the gate last said. */
    public Answer answer() {
        return latest;
    }

    public boolean isPending() {
        return latest.status().equals("pending");
    }

    /** Returns once it is not pending. */
    public void awaitDecision() throws InterruptedException {
        while (isPending()) latest = throughOutage("GET", path + "?wait=" + WAIT.toSeconds(), null, null, WAIT);
    }

    /**
     * Takes the go-ahead. Call it once.
     *
     * @return the call to run, which is the one that was asked unless that accepted edits
     * @throws GateException if it must not run
     */
    public ToolCall claim() throws InterruptedException {
        Answer decided = latest;
        ToolCall call = asked.asApprovedIn(decided);
        if (decided.status().equals("approved")) {
            // The key lets a claim whose answer was lost be repeated.
            decided = throughOutage(
                    "POST", path + "/claim", call.body(), UUID.randomUUID().toString(), Duration.ZERO);
            latest = decided;
        }
        if (!decided.proceed()) throw new GateException.Refused(decided);
        return call;
    }

    public void report(boolean succeeded) {
        tell("POST", path + "/result", Map.of("agent", asked.agent(), "outcome", succeeded ? "succeeded" : "failed"));
    }

    /** Takes it out of the queue, if it is pending. */
    public void withdraw() {
        if (isPending()) tell("DELETE", path, null);
    }

    private Answer throughOutage(
            String method, String target, @Nullable Object body, @Nullable String key, Duration hold)
            throws InterruptedException {
        Instant giveUpAt = null;
        while (true) {
            try {
                return transport.ask(method, target, body, key, hold);
            } catch (GateException.Unreachable e) {
                if (giveUpAt == null) giveUpAt = Instant.now().plus(patience);
                if (!Instant.now().isBefore(giveUpAt)) throw e;
                Thread.sleep(RETRY_PAUSE.toMillis());
            }
        }
    }

    /** A failure here is logged, not thrown: the caller would take it to mean that the work had not run. */
    private void tell(String method, String target, @Nullable Object body) {
        boolean interrupted = Thread.interrupted();
        try {
            transport.send(method, target, body, null, Duration.ZERO);
        } catch (GateException e) {
            LOG.log(System.Logger.Level.WARNING, "{0} /v1/actions{1} failed: {2}", method, target, e.getMessage());
        } catch (InterruptedException e) {
            interrupted = true;
        } finally {
            if (interrupted) Thread.currentThread().interrupt();
        }
    }
}
