package dev.nodgate.gate.asking;

import static java.util.Objects.requireNonNullElse;

import dev.nodgate.events.Ids;
import dev.nodgate.events.Status;
import dev.nodgate.events.Tier;
import dev.nodgate.gate.GateSettings;
import dev.nodgate.gate.actions.Action;
import dev.nodgate.gate.actions.ActionTable;
import dev.nodgate.gate.actions.Answer;
import dev.nodgate.gate.authority.Authority;
import dev.nodgate.gate.budgets.Budgets;
import dev.nodgate.gate.idempotency.IdempotencyKey;
import dev.nodgate.kit.Digests;
import dev.nodgate.kit.http.Problem;
import dev.nodgate.kit.store.Store;
import dev.nodgate.kit.store.Tx;
import dev.nodgate.policy.Charge;
import dev.nodgate.policy.Classification;
import dev.nodgate.policy.call.Call;
import dev.nodgate.policy.call.ParamsHash;
import dev.nodgate.policy.mask.MaskedCall;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;

/** Gives a call its first verdict, and answers only once that verdict is on disk. */
@Singleton
public class Judge {
    private static final Duration DENIAL_STANDS_FOR = Duration.ofMinutes(10);

    private final Authority authority;
    private final Store store;
    private final ParamsHash hashes;
    private final ExecutorService workers;
    private final int maxPending;

    Judge(Authority authority, Store store, ParamsHash hashes, ExecutorService workers, GateSettings settings) {
        this.authority = authority;
        this.store = store;
        this.hashes = hashes;
        this.workers = workers;
        maxPending = settings.maxPendingPerAgent();
    }

    public CompletableFuture<Answer> judge(Ask ask) {
        Classification first = authority.policies().classify(ask.call());
        if (first.delay().isZero() || first.tier().compareTo(Tier.BUDGETED) > 0) return record(ask, first);
        // Held before it is judged, so that a block made meanwhile applies and no replay can skip the hold.
        Executor later = CompletableFuture.delayedExecutor(first.delay().toMillis(), TimeUnit.MILLISECONDS, workers);
        return CompletableFuture.supplyAsync(() -> authority.policies().classify(ask.call()), later)
                .thenCompose(current -> record(ask, current));
    }

    private CompletableFuture<Answer> record(Ask ask, Classification classification) {
        Call call = ask.call();
        String key = ask.idempotencyKey();
        var judgement =
                new Judgement(Ids.next(), ask, MaskedCall.of(call, classification, key, hashes), classification);
        Tier tier = classification.tier();
        if (key == null && (tier == Tier.AUTO || tier == Tier.BLOCK)) {
            Instant now = Instant.ofEpochMilli(System.currentTimeMillis());
            return store.append(judgement.automaticEvent(now), judgement.automaticAnswer());
        }
        // Always the keyed hash, so that a change in what is masked does not make it another call.
        String sameCall = Digests.of(call.agent(), requireNonNullElse(call.run(), ""), hashes.keyed(call));
        if (key == null) return store.change(tx -> decide(tx, judgement, sameCall));
        var idempotency = IdempotencyKey.of("ask", call.agent(), key, sameCall);
        return store.change(tx -> idempotency
                .replay(tx)
                .map(first -> bringUpToDate(tx, first, tier))
                .orElseGet(() -> {
                    Answer answer = decide(tx, judgement, sameCall);
                    idempotency.remember(tx, answer);
                    return answer;
                }));
    }

    private static Answer bringUpToDate(Tx tx, Answer first, Tier tierNow) {
        if (first.proceed() && tierNow.compareTo(Tier.BUDGETED) > 0)
            return first.withoutProceed("Policy no longer lets this call through.");
        return ActionTable.find(tx.sql(), first.id())
                .map(action -> Answer.about(action).asReplay())
                .orElse(first);
    }

    private Answer decide(Tx tx, Judgement judgement, String sameCall) {
        Classification classification = judgement.classification();
        if (classification.tier() == Tier.APPROVE) return sendToPeople(tx, judgement, sameCall);
        Optional<Charge> excess = Budgets.spend(tx, judgement.ask().call(), classification.charges());
        if (excess.isPresent()) return sendToPeople(tx, judgement.overBudget(excess.get()), sameCall);
        tx.publish(judgement.automaticEvent(tx.now()));
        return judgement.automaticAnswer();
    }

    private Answer sendToPeople(Tx tx, Judgement judgement, String sameCall) {
        Action action = ActionTable.deniedSince(tx.sql(), sameCall, tx.now().minus(DENIAL_STANDS_FOR))
                .map(denied -> judgement.action(Status.DENIED, tx.now(), denied.decision()))
                .orElseGet(() -> newRequest(tx, judgement));
        ActionTable.insert(tx, action, sameCall);
        tx.publish(judgement.event(action.status(), action.decision(), tx.now()));
        return Answer.about(action);
    }

    private Action newRequest(Tx tx, Judgement judgement) {
        if (ActionTable.countPending(tx.sql(), judgement.owner()) >= maxPending) {
            throw new Problem(
                    429,
                    "too_many_pending",
                    "This agent already has " + maxPending + " requests waiting. Wait for one, or withdraw one.");
        }
        return judgement.action(
                Status.PENDING, tx.now().plus(judgement.classification().expiry()), null);
    }
}
