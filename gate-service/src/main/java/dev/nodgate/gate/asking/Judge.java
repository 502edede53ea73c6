package dev.nodgate.gate.asking;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Suppliers;
import dev.nodgate.events.Grant;
import dev.nodgate.events.Ids;
import dev.nodgate.events.Status;
import dev.nodgate.events.Tier;
import dev.nodgate.gate.GateSettings;
import dev.nodgate.gate.actions.Action;
import dev.nodgate.gate.actions.ActionTable;
import dev.nodgate.gate.actions.Answer;
import dev.nodgate.gate.actions.Precedents;
import dev.nodgate.gate.authority.Authority;
import dev.nodgate.gate.authority.Freshness;
import dev.nodgate.gate.budgets.Budgets;
import dev.nodgate.gate.budgets.GrantUses;
import dev.nodgate.gate.idempotency.IdempotencyKey;
import dev.nodgate.gate.load.FairShare;
import dev.nodgate.gate.sessions.Sessions;
import dev.nodgate.kit.Digests;
import dev.nodgate.kit.http.Problem;
import dev.nodgate.kit.store.Store;
import dev.nodgate.kit.store.Tx;
import dev.nodgate.policy.Charge;
import dev.nodgate.policy.Classification;
import dev.nodgate.policy.Rulebook;
import dev.nodgate.policy.call.Call;
import dev.nodgate.policy.call.ParamsHash;
import dev.nodgate.policy.mask.MaskedCall;
import io.micrometer.core.instrument.MeterRegistry;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Gives a call its first verdict, and answers only once that verdict is on disk. */
@Singleton
public class Judge {

    private final Authority authority;
    private final Freshness freshness;
    private final Sessions sessions;
    private final VerdictMeters meters;
    private final Store store;
    private final ParamsHash hashes;
    private final ExecutorService workers;
    private final int maxPending;
    private final FairShare recording;
    private final FairShare holding;

    Judge(
            Authority authority,
            Freshness freshness,
            Sessions sessions,
            MeterRegistry registry,
            Store store,
            ParamsHash hashes,
            ExecutorService workers,
            GateSettings settings) {
        this.authority = authority;
        this.freshness = freshness;
        this.sessions = sessions;
        meters = new VerdictMeters(registry);
        this.store = store;
        this.hashes = hashes;
        this.workers = workers;
        maxPending = settings.maxPendingPerAgent();
        recording = new FairShare(settings);
        holding = new FairShare(settings);
    }

    public CompletableFuture<Answer> judge(Ask ask) {
        long startedAt = System.nanoTime();
        sessions.noteCall(ask.call());
        return judge(ask, authority.current(), true).thenApply(answer -> {
            meters.record(answer, System.nanoTime() - startedAt);
            return answer;
        });
    }

    private CompletableFuture<Answer> judge(Ask ask, Rulebook rulebook, boolean mayHold) {
        Judgement judgement = judgementOf(ask, rulebook);
        Classification classification = judgement.classification();
        Duration delay = classification.delay();
        boolean mayRunAtOnce = classification.tier().compareTo(Tier.BUDGETED) <= 0
                || !judgement.grants().isEmpty();
        if (mayHold && !delay.isZero() && mayRunAtOnce) return hold(ask, delay);
        if (!classification.dependsOnManifests()) return recordInTurn(judgement);
        return freshness
                .confirmed()
                .thenCompose(confirmed -> confirmed.version() == rulebook.version()
                        ? recordInTurn(judgement)
                        : CompletableFuture.completedFuture(confirmed)
                                .thenComposeAsync(newer -> judge(ask, newer, mayHold), workers));
    }

    private Judgement judgementOf(Ask ask, Rulebook rulebook) {
        ask.speaker().requireLive(rulebook.keys());
        Instant now = Instant.now();
        Classification classification = rulebook.classify(ask.call(), now);
        MaskedCall masked = MaskedCall.of(ask.call(), classification, ask.idempotencyKey(), hashes::keyed);
        return new Judgement(
                Ids.next(),
                rulebook.version(),
                ask,
                masked,
                classification,
                rulebook.grants().covering(ask.call(), classification, now),
                Suppliers.memoize(() -> sameCall(ask.call())));
    }

    /** A change can wait seconds for its turn, and a freeze or a revocation must hold sooner than that. */
    private Judgement stillCurrent(Judgement judgement) {
        Rulebook rulebook = authority.current();
        return rulebook.version() == judgement.authorityVersion() ? judgement : judgementOf(judgement.ask(), rulebook);
    }

    /** Held before it is judged, so that a block made meanwhile applies and no replay can skip the hold. */
    private CompletableFuture<Answer> hold(Ask ask, Duration delay) {
        if (delay.compareTo(ask.patience()) > 0) {
            return CompletableFuture.failedFuture(new Problem(409, Ask.TOO_SLOW, "Policy delays this call."));
        }
        Executor later = CompletableFuture.delayedExecutor(delay.toMillis(), TimeUnit.MILLISECONDS, workers);
        return holding.run(ask.call().agent(), () -> CompletableFuture.supplyAsync(authority::current, later))
                .thenCompose(current -> judge(ask, current, false));
    }

    private CompletableFuture<Answer> recordInTurn(Judgement judgement) {
        return recording.run(judgement.ask().call().agent(), () -> record(judgement));
    }

    private CompletableFuture<Answer> record(Judgement judgement) {
        Call call = judgement.ask().call();
        String key = judgement.ask().idempotencyKey();
        Tier tier = judgement.classification().tier();
        if (key == null && (tier == Tier.AUTO || tier == Tier.BLOCK)) {
            Instant now = Instant.ofEpochMilli(System.currentTimeMillis());
            return store.append(judgement.automaticEvent(now), judgement.automaticAnswer());
        }
        Consumer<Tx> expect = readsOf(judgement);
        if (key == null) return store.change(expect, tx -> decide(tx, stillCurrent(judgement)));
        var idempotency = IdempotencyKey.of(
                "ask", call.agent(), key, judgement.repeatKey().get());
        return store.change(
                expect,
                tx -> idempotency
                        .replay(tx)
                        .map(first -> bringUpToDate(tx, first, stillCurrent(judgement)))
                        .orElseGet(() -> {
                            Answer answer = decide(tx, stillCurrent(judgement));
                            idempotency.remember(tx, answer);
                            return answer;
                        }));
    }

    private static Consumer<Tx> readsOf(Judgement judgement) {
        Classification classification = judgement.classification();
        if (classification.tier() != Tier.APPROVE)
            return tx -> Budgets.in(tx).expect(judgement.ask().call(), classification.charges());
        Precedents.Asked asked = judgement.asked();
        return tx -> Precedents.in(tx).expect(asked);
    }

    /** Always by the keyed hash, so that a change in what is masked does not make it another call. */
    private String sameCall(Call call) {
        return Digests.of(call.agent(), requireNonNullElse(call.run(), ""), hashes.keyed(call));
    }

    private static Answer bringUpToDate(Tx tx, Answer first, Judgement now) {
        boolean stillGranted =
                now.grants().stream().anyMatch(grant -> grant.id().equals(first.grantId()));
        boolean stillAutomatic =
                first.grantId() == null && now.classification().tier().compareTo(Tier.BUDGETED) <= 0;
        if (first.proceed() && !stillGranted && !stillAutomatic)
            return first.withoutProceed("Policy no longer lets this call through.");
        return ActionTable.ROWS
                .find(tx, first.id())
                .map(action -> Answer.about(action).asReplay())
                .orElse(first);
    }

    private Answer decide(Tx tx, Judgement judgement) {
        Classification classification = judgement.classification();
        if (classification.tier() == Tier.APPROVE) return sendToPeople(tx, judgement);
        Optional<Charge> excess = Budgets.in(tx).spend(judgement.ask().call(), classification.charges());
        if (excess.isPresent()) return sendToPeople(tx, judgement.overBudget(excess.get()));
        tx.publish(judgement.automaticEvent(tx.now()));
        return judgement.automaticAnswer();
    }

    private Answer sendToPeople(Tx tx, Judgement judgement) {
        Precedents.Asked asked = judgement.asked();
        if (judgement.ask().joinsPending()) {
            Optional<Action> waiting = ActionTable.pending(tx.sql(), asked.owner(), asked.repeatKey());
            if (waiting.isPresent()) return Answer.about(waiting.get());
        }
        Action.Decision denial = Precedents.in(tx).denialOf(asked).orElse(null);
        for (Grant grant : judgement.grants()) {
            // Of a denial and a grant, the later is what people want.
            if ((denial == null || denial.at().isBefore(grant.issuedAt())) && GrantUses.take(tx, grant)) {
                tx.publish(judgement.event(Status.ALLOWED, null, grant, tx.now()));
                return judgement.grantedAnswer(grant);
            }
        }
        Action action = denial == null ? newRequest(tx, judgement) : judgement.action(Status.DENIED, tx.now(), denial);
        ActionTable.insert(tx, action, asked.repeatKey());
        tx.publish(judgement.event(action.status(), denial, null, tx.now()));
        return Answer.about(action);
    }

    private Action newRequest(Tx tx, Judgement judgement) {
        if (Precedents.in(tx).pendingBeside(judgement.asked()) >= maxPending) {
            throw new Problem(
                    429,
                    "too_many_pending",
                    "This agent already has " + maxPending + " requests waiting. Wait for one, or withdraw one.");
        }
        return judgement.action(
                Status.PENDING, tx.now().plus(judgement.classification().expiry()), null);
    }
}
