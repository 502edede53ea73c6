package dev.nodgate.gate.actions;

import dev.nodgate.events.ActionEvent;
import dev.nodgate.events.Event;
import dev.nodgate.events.Ids;
import dev.nodgate.events.Status;
import dev.nodgate.gate.GateSettings;
import dev.nodgate.gate.authority.Authority;
import dev.nodgate.gate.authority.Speaker;
import dev.nodgate.kit.http.Problem;
import dev.nodgate.kit.store.Store;
import dev.nodgate.kit.store.Tx;
import dev.nodgate.policy.team.Freezes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;

/** The ways in which a request stops waiting: a decision, a deadline, a withdrawal or a freeze. */
@Singleton
public class Endings {

    private final Store store;

    private final Authority authority;
    private final Duration claimWindow;

    Endings(Store store, Authority authority, GateSettings settings) {
        this.authority = authority;
        this.store = store;

        claimWindow = settings.claimWindow();
    }

    public void adopt(Tx tx, Event event) {
        if (!(event instanceof ActionEvent.Decided decided)) return;
        ActionTable.ROWS
                .find(tx, decided.actionId())
                .ifPresent(action -> ActionTable.save(tx, action, action.adopt(decided, claimWindow, tx.moment())));
    }

    /** Silence is no, even when the approval service is not there to say so. */
    public void expireOverdue() {
        store.drain(ActionTable::due, (tx, action) -> ActionTable.save(tx, action, action.expireIfDue(tx.moment())));
    }

    /** A claim checks for itself. This is so that the status, and operators, show it too. */
    public void voidFrozen() {
        Freezes freezes = authority.lastKnown().freezes();
        if (!freezes.anyWithin(claimWindow, Instant.now())) return;
        store.drain(
                (sql, limit) -> ActionTable.approved(sql).stream()
                        .filter(action -> freezes.haveStopped(action.agent(), Ids.timeOf(action.id())))
                        .limit(limit)
                        .toList(),
                (tx, action) -> ActionTable.save(tx, action, action.freeze(tx.moment())));
    }

    public CompletableFuture<Answer> withdraw(UUID id, Speaker speaker) {
        return store.change(tx -> {
            Action before = ActionTable.ROWS
                    .find(tx, id)
                    .filter(found -> speaker.speaksFor(found.agent()))
                    .orElseThrow(ActionTable::unknown);
            Action after = ActionTable.save(tx, before, before.withdraw(tx.moment()));
            if (after.status() == Status.WITHDRAWN) return Answer.about(after);
            throw new Problem(
                    409, "not_pending", "It is already " + after.status().word() + ".");
        });
    }
}
