package dev.nodgate.cli.mcp;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Comparators;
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
import java.util.concurrent.Executor;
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
    private volatile boolean abandoned;
    private volatile @Nullable Instant firstForwardedAt;
    private volatile @Nullable CompletableFuture<ToolCall> goAhead;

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

    /** Only once it is decided. It fails with a {@link GateException} if the call must not run. */
    synchronized CompletableFuture<ToolCall> claim(Executor threads) {
        if (goAhead == null) {
            boolean needsTheGate =
                    action().filter(action -> !action.answer().proceed()).isPresent();
            goAhead = decided.thenApplyAsync(this::claimNow, needsTheGate ? threads : Runnable::run);
        }
        return goAhead;
    }

    private ToolCall claimNow(Action action) {
        try {
            if (abandoned) throw new CancellationException();
            ToolCall call = action.claim();
            claimed = call;
            staleAt = Comparators.min(staleAt, Instant.now().plus(GO_AHEAD_KEEPS));
            return call;
        } catch (InterruptedException e) {
            throw new CompletionException(e);
        }
    }

    /** What the model must be told if the call ran with other arguments than its own. */
    Optional<String> editNote() {
        return Optional.ofNullable(claimed)
                .filter(ToolCall::wasEdited)
                .map(call -> "Nodgate: the approver changed the arguments. The call ran with " + call.paramsJson());
    }

    /** However often a server sends the call back for input, its approval lasts from the first time. */
    void noteForwarded() {
        Instant first = requireNonNullElse(firstForwardedAt, Instant.now());
        firstForwardedAt = first;
        staleAt = first.plus(ENDING_KEEPS);
    }

    boolean isStale() {
        return Instant.now().isAfter(staleAt);
    }

    void report(boolean succeeded) {
        action().ifPresent(action -> action.report(succeeded));
    }

    /** Withdraws a request, or reports that a go-ahead came to nothing. What became of a forwarded call is unknown, and not reported. */
    void abandon() {
        CompletableFuture<ToolCall> underWay;
        synchronized (this) {
            if (abandoned || firstForwardedAt != null) return;
            abandoned = true;
            underWay = goAhead;
        }
        if (underWay != null) underWay.handle((call, failure) -> true).join();
        Action action = asked.exceptionally(neverAsked -> null).join();
        if (action == null) return;
        if (action.answer().proceed()) action.report(false);
        else action.withdraw();
    }

    private Optional<Action> action() {
        return asked.isDone() && !asked.isCompletedExceptionally() ? Optional.of(asked.join()) : Optional.empty();
    }
}
