package dev.nodgate.gate.plans;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.nodgate.events.Brief;
import dev.nodgate.events.Event;
import dev.nodgate.events.PlanEvent;
import dev.nodgate.events.json.Wire;
import dev.nodgate.gate.GateSettings;
import dev.nodgate.gate.authority.Authority;
import dev.nodgate.gate.authority.Freshness;
import dev.nodgate.gate.waiting.Waiters;
import dev.nodgate.kit.Background;
import dev.nodgate.kit.Digests;
import dev.nodgate.kit.http.Problem;
import dev.nodgate.kit.store.Database;
import dev.nodgate.kit.store.Plain;
import dev.nodgate.kit.store.Store;
import dev.nodgate.kit.store.Tx;
import dev.nodgate.policy.Rulebook;
import dev.nodgate.policy.call.Body;
import dev.nodgate.policy.mask.TextMasker;
import dev.nodgate.policy.team.Freezes;
import dev.nodgate.policy.walls.WallInput;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import org.jdbi.v3.core.Handle;

/** The approval service alone ends a plan, even by expiry: the gate must never say no to one whose manifest is live. */
@Singleton
public class Plans extends Waiters<PlanAnswer> {
    private static final String TABLE = "plans";

    private final Store store;
    private final Authority authority;
    private final int maxPending;

    Plans(Store store, Database database, Background background, Authority authority, GateSettings settings) {
        super(TABLE, database, background);
        this.store = store;
        this.authority = authority;
        maxPending = settings.maxPendingPerAgent();
    }

    /** The same plan again, while it waits, is the same plan. */
    public CompletableFuture<PlanAnswer> submit(Body body) {
        String agent = WallInput.agent(body);
        Brief brief = brief(body);
        String owner = Digests.of(agent);
        String repeatKey = Digests.of(agent, new String(Wire.bytes(brief), UTF_8));
        Rulebook rulebook = authority.current();
        rulebook.freezes().on(agent).ifPresent(freeze -> {
            throw new Problem(409, "frozen", Freezes.explain(freeze));
        });
        Duration expiry = rulebook.policies().expiryFor(agent);
        return store.change(tx -> {
            List<PlanAnswer> same =
                    select(tx.sql(), "owner = ? and status = 'pending' and repeat_key = ?", owner, repeatKey);
            if (!same.isEmpty()) return same.get(0);
            if (select(tx.sql(), "owner = ? and status = 'pending'", owner).size() >= maxPending) {
                throw new Problem(429, "too_many_pending", "This agent already has " + maxPending + " plans waiting.");
            }
            var answer = PlanAnswer.pending(tx.moment().newId(), agent, tx.now().plus(expiry));
            tx.publish(new PlanEvent.Submitted(
                    tx.moment().newId(), tx.now(), answer.id(), agent, answer.expiresAt(), brief));
            tx.sql()
                    .execute(
                            "insert into plans values (?, ?, ?, 'pending', null, ?)",
                            answer.id(),
                            owner,
                            repeatKey,
                            Wire.bytes(answer));
            return answer;
        });
    }

    private static Brief brief(Body body) {
        String worktree = WallInput.worktree(body);
        UnaryOperator<String> section = key -> TextMasker.mask(body.requiredText(key));
        String detail = body.text("technical_detail");
        return new Brief(
                worktree,
                TextMasker.mask(body.requiredName("title")),
                WallInput.paths(body, worktree),
                section.apply("visible_changes"),
                section.apply("unchanged"),
                section.apply("risks"),
                section.apply("verification"),
                section.apply("size"),
                detail == null || detail.isBlank() ? null : TextMasker.mask(detail));
    }

    public void adopt(Tx tx, Event event) {
        if (!(event instanceof PlanEvent.Decided decided)) return;
        Freshness.require(tx, requireNonNullElse(decided.authorityVersion(), 0L));
        for (PlanAnswer before : select(tx.sql(), "id = ? and status = 'pending'", decided.planId())) {
            tx.defer(
                    "update plans set status = ?, ended_at = ?, state = ? where id = ?",
                    decided.outcome().word(),
                    tx.now(),
                    Wire.bytes(before.after(decided)),
                    before.id());
            wakeAtCommit(tx, TABLE, before.id());
        }
    }

    @Override
    protected Problem unknown() {
        return Problem.notFound("No plan has this id. Plans are kept for a week after they end.");
    }

    @Override
    protected List<PlanAnswer> select(Handle sql, String condition, Object... arguments) {
        return Plain.records(sql, PlanAnswer.class, "select state from plans where " + condition, arguments);
    }
}
