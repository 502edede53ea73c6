package dev.nodgate.gate.actions;

import dev.nodgate.events.ActionEvent;
import dev.nodgate.events.Ids;
import dev.nodgate.events.Tier;
import dev.nodgate.gate.GateSettings;
import dev.nodgate.gate.authority.Authority;
import dev.nodgate.gate.authority.Freshness;
import dev.nodgate.gate.authority.Speaker;
import dev.nodgate.gate.idempotency.IdempotencyKey;
import dev.nodgate.gate.load.FairShare;
import dev.nodgate.gate.watching.ApprovedWrites;
import dev.nodgate.kit.Digests;
import dev.nodgate.kit.http.Problem;
import dev.nodgate.kit.store.Store;
import dev.nodgate.kit.store.Tx;
import dev.nodgate.policy.Classification;
import dev.nodgate.policy.Rulebook;
import dev.nodgate.policy.call.Call;
import dev.nodgate.policy.call.ParamsHash;
import dev.nodgate.policy.mask.MaskedCall;
import dev.nodgate.policy.mask.TextMasker;
import dev.nodgate.policy.team.Freezes;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import org.jspecify.annotations.Nullable;

/** Turns an approval into one go-ahead, and records what became of it. */
@Singleton
public class Claims {
    /** The answer to a reported result. */
    public record Receipt(UUID id, ActionEvent.Result outcome, boolean recorded) {}

    private final Store store;
    private final FairShare share;
    private final Authority authority;
    private final Freshness freshness;
    private final ExecutorService workers;
    private final ParamsHash hashes;

    Claims(
            Store store,
            Authority authority,
            Freshness freshness,
            ExecutorService workers,
            ParamsHash hashes,
            GateSettings settings) {
        share = new FairShare(settings);
        this.freshness = freshness;
        this.workers = workers;
        this.store = store;
        this.authority = authority;
        this.hashes = hashes;
    }

    public CompletableFuture<Answer> claim(UUID id, Call call, Speaker speaker, @Nullable String key) {
        return share.run(call.agent(), () -> claimWhenCurrent(id, call, speaker, key));
    }

    private CompletableFuture<Answer> claimWhenCurrent(UUID id, Call call, Speaker speaker, @Nullable String key) {
        Classification first = authority.current().classifyClaim(call, Instant.now());
        if (!first.dependsOnManifests()) return claim(id, call, speaker, key, first);
        return freshness
                .confirmed()
                .thenComposeAsync(
                        rulebook -> claim(id, call, speaker, key, rulebook.classifyClaim(call, Instant.now())),
                        workers);
    }

    private CompletableFuture<Answer> claim(
            UUID id, Call call, Speaker speaker, @Nullable String key, Classification now) {
        List<String> writes = ApprovedWrites.keysOf(call);
        MaskedCall masked = MaskedCall.of(call, now, key, hashes::keyed);
        Optional<IdempotencyKey> idempotency = Optional.ofNullable(key)
                .map(given -> IdempotencyKey.of("claim", call.agent(), given, id.toString(), hashes.keyed(call)));
        return store.change(tx -> ActionTable.ROWS.expect(tx, id), tx -> {
            Optional<Answer> replay = idempotency.flatMap(seen -> seen.replay(tx));
            // Read again, since a freeze or a revocation may have come while this waited its turn.
            Rulebook rulebook = authority.current();
            speaker.requireLive(rulebook.keys());
            Freezes freezes = rulebook.freezes();
            Action.Obstacle obstacle = freezes.haveStopped(call.agent(), Ids.timeOf(id))
                    ? Action.Obstacle.FREEZE
                    : now.tier() == Tier.BLOCK ? Action.Obstacle.BLOCK : Action.Obstacle.NONE;
            if (replay.isPresent() && replay.get().proceed() && obstacle == Action.Obstacle.NONE) return replay.get();
            Answer answer = claim(tx, id, call, masked, obstacle);
            ApprovedWrites.remember(tx, writes);
            idempotency.ifPresent(fresh -> fresh.remember(tx, answer));
            return answer;
        });
    }

    private Answer claim(Tx tx, UUID id, Call call, MaskedCall masked, Action.Obstacle obstacle) {
        Action action = ActionTable.ROWS.find(tx, id).orElse(null);
        if (action == null) throw refuse(tx, id, masked, ActionEvent.Refusal.NOT_APPROVED);
        boolean samePayload = hashes.matches(action.why().paramsHash(), call);
        Action.Claim claim = action.claim(Digests.of(call.agent()), samePayload, obstacle, tx.moment());
        Action after = ActionTable.save(tx, action, claim.step());
        ActionEvent.Refusal refusal = claim.refusal();
        if (refusal != null) throw refuse(tx, id, masked, refusal);
        return Answer.claimed(after);
    }

    private static Problem refuse(Tx tx, UUID id, MaskedCall call, ActionEvent.Refusal refusal) {
        tx.publish(new ActionEvent.ClaimRefused(
                tx.moment().newId(), tx.now(), id, call.agent(), call.tool(), refusal, call.content()));
        String cause = switch (refusal) {
            case PAYLOAD_CHANGED -> "This is not the call that was approved, so the approval is now void.";
            case ALREADY_CLAIMED -> "This approval has been used.";
            case EXPIRED -> "This request has expired.";
            case FROZEN -> "An operator froze this agent, which voids its approvals.";
            case NOT_APPROVED -> "This agent holds no valid approval with this id.";
        };
        return new Problem(409, refusal.word(), cause + " Do not run it.");
    }

    /** Any id is accepted: a result with no go-ahead behind it is just what the audit log should show. */
    public CompletableFuture<Receipt> report(UUID id, String agent, ActionEvent.Result outcome) {
        var reported = new ActionEvent.Reported(
                Ids.next(), Instant.ofEpochMilli(System.currentTimeMillis()), id, TextMasker.mask(agent), outcome);
        return store.append(reported, new Receipt(id, outcome, true));
    }
}
