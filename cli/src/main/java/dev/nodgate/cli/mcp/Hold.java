package dev.nodgate.cli.mcp;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Throwables;
import dev.nodgate.client.Action;
import dev.nodgate.client.Answer;
import dev.nodgate.client.Gate;
import dev.nodgate.client.ToolCall;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One call's dealings with the gate. It outlives a request that is told "still waiting", so that the next can take it up. */
final class Hold {
    /** As long as the gate itself repeats a go-ahead. */
    private static final Duration GO_AHEAD_KEEPS = Duration.ofSeconds(60);

    /** For a person to give the input that a server asked for, or a model to come back for a decision. */
    private static final Duration ENDING_KEEPS = Duration.ofMinutes(10);

    private final CompletableFuture<Action> asked = new CompletableFuture<>();
    private final CompletableFuture<Action> decided = new CompletableFuture<>();

    private volatile Instant staleAt = Instant.MAX;
    private volatile @Nullable ToolCall claimed;
    private boolean abandoned;

    /** Asks, and waits for people. It runs on a thread of its own. */
    void pursue(Gate gate, Supplier<ToolCall> call) {
        try {
            Action action = gate.ask(call.get());
            asked.complete(action);
            action.awaitDecision();
            staleAt = Instant.now().plus(action.answer().proceed() ? GO_AHEAD_KEEPS : ENDING_KEEPS);
            decided.complete(action);
        } catch (InterruptedException | RuntimeException e) {
            staleAt = Instant.MIN;
            asked.completeExceptionally(e);
            decided.completeExceptionally(e);
        }
    }

    CompletableFuture<?> decision() {
        return decided;
    }

    /** The gate's answer, while people have the call. */
    Optional<Answer> pending() {
        return action().filter(Action::isPending).map(Action::answer);
    }

    /** Only once it is decided. Throws {@link GateException} if it must not run. */
    synchronized ToolCall claim() throws InterruptedException {
        ToolCall call = claimed;
        if (abandoned) throw new CancellationException();
        if (call != null) return call;
        try {
            call = decided.join().claim();
        } catch (CompletionException e) {
            Throwables.throwIfUnchecked(requireNonNullElse(e.getCause(), e));
            throw e;
        }
        claimed = call;
        return call;
    }

    /** What the model must be told if the call ran with other arguments than its own. */
    Optional<String> editNote() {
        return Optional.ofNullable(claimed)
                .filter(ToolCall::wasEdited)
                .map(call -> "Nodgate: the approver changed the arguments. The call ran with " + call.paramsJson());
    }

    void awaitInput() {
        staleAt = Instant.now().plus(ENDING_KEEPS);
    }

    boolean isStale() {
        return Instant.now().isAfter(staleAt);
    }

    void report(boolean succeeded) {
        action().ifPresent(action -> action.report(succeeded));
    }

    /** Withdraws a request, or reports that a go-ahead came to nothing. It waits for an ask or a claim that is under way. */
    synchronized void abandon() {
        if (abandoned) return;
        abandoned = true;
        Action action = asked.exceptionally(neverAsked -> null).join();
        if (action == null) return;
        if (action.answer().proceed()) action.report(false);
        else action.withdraw();
    }

    private Optional<Action> action() {
        return asked.isDone() && !asked.isCompletedExceptionally() ? Optional.of(asked.join()) : Optional.empty();
    }
}
