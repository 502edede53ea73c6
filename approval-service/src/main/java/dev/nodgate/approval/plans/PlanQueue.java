package dev.nodgate.approval.plans;

import dev.nodgate.api.Operator;
import dev.nodgate.api.Verdict;
import dev.nodgate.approval.freezes.FreezeSweep;
import dev.nodgate.approval.manifests.ManifestTable;
import dev.nodgate.events.AuthorityEvent;
import dev.nodgate.events.Event;
import dev.nodgate.events.Freeze;
import dev.nodgate.events.PlanEvent;
import dev.nodgate.events.Status;
import dev.nodgate.events.Step;
import dev.nodgate.events.json.Wire;
import dev.nodgate.kit.http.Problem;
import dev.nodgate.kit.store.Database;
import dev.nodgate.kit.store.Store;
import dev.nodgate.kit.store.Tx;
import dev.nodgate.policy.team.Freezes;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jdbi.v3.core.Handle;

/** Takes plans from the gate, and ends them by a decision or by their deadline. */
@Singleton
public class PlanQueue {
    static final String SELECT = "select state from plans";

    private final Store store;

    PlanQueue(Store store) {
        this.store = store;
    }

    public void follow(Tx tx, Event event) {
        if (event instanceof PlanEvent.Submitted submitted
                && find(tx.sql(), submitted.planId()).isEmpty()) {
            save(tx, Plan.open(submitted, tx.moment()));
        }
    }

    public void expireOverdue() {
        store.drain(
                (sql, limit) -> sql.select(SELECT + " where status = 'pending' and expires_at <= now() limit ?", limit)
                        .map(Database.json(Plan.class))
                        .list(),
                (tx, plan) -> save(tx, plan.expireIfDue(tx.moment())));
    }

    public void denyFrozen(Freeze freeze) {
        store.drain(
                (sql, limit) -> sql.select(SELECT + " where " + FreezeSweep.COVERS + " limit ?", freeze.agent(), limit)
                        .map(Database.json(Plan.class))
                        .list(),
                (tx, plan) -> save(
                        tx,
                        plan.decide(
                                new Operator(freeze.frozenBy(), List.of()),
                                Freezes.explain(freeze),
                                null,
                                tx.moment())));
    }

    /** An approval and its manifest commit together. Returns empty if there is no such plan. */
    Optional<Plan> decide(UUID id, Operator operator, Verdict verdict, String reason) {
        return store.changeAndWait(tx -> find(tx.sql(), id).map(found -> {
            Plan plan = save(tx, found.expireIfDue(tx.moment()));
            if (plan.status() == Status.EXPIRED) throw new Problem(409, "expired", "This plan has expired.");
            if (plan.status() != Status.PENDING)
                throw new Problem(
                        409,
                        "already_decided",
                        "This plan was already " + plan.status().word() + ".");
            AuthorityEvent.ManifestIssued manifest = verdict == Verdict.APPROVE
                    ? ManifestTable.issue(
                            tx,
                            plan.agent(),
                            plan.bounds(),
                            tx.now().plus(ManifestTable.USUAL_LIFE),
                            operator.name(),
                            id)
                    : null;
            return save(tx, plan.decide(operator, reason, manifest, tx.moment()));
        }));
    }

    static Optional<Plan> find(Handle sql, UUID id) {
        return sql.select(SELECT + " where id = ?", id)
                .map(Database.json(Plan.class))
                .findOne();
    }

    private static Plan save(Tx tx, Step<Plan> step) {
        Plan plan = step.state();
        if (step.events().isEmpty()) return plan;
        tx.sql().execute("""
                insert into plans values (?, ?, ?, ?, null, ?)
                on conflict (id) do update set status = excluded.status, ended_at = now(), state = excluded.state""", plan.id(), plan.agent(), plan.status().word(), plan.expiresAt(), Wire.bytes(plan));
        step.events().forEach(tx::publish);
        return plan;
    }
}
