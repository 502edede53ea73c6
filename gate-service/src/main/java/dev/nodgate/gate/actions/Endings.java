package dev.nodgate.gate.actions;

import dev.nodgate.events.ActionEvent;
import dev.nodgate.events.Event;
import dev.nodgate.events.Status;
import dev.nodgate.gate.GateSettings;
import dev.nodgate.kit.http.Problem;
import dev.nodgate.kit.store.Database;
import dev.nodgate.kit.store.Store;
import dev.nodgate.kit.store.Tx;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;

/** The ways in which a request stops waiting: a decision, a deadline or a withdrawal. */
@Singleton
public class Endings {
    private static final int BATCH = 500;

    private final Store store;
    private final Database database;
    private final Duration claimWindow;

    Endings(Store store, Database database, GateSettings settings) {
        this.store = store;
        this.database = database;
        claimWindow = settings.claimWindow();
    }

    public void adopt(Tx tx, Event event) {
        if (!(event instanceof ActionEvent.Decided decided)) return;
        ActionTable.find(tx.sql(), decided.actionId())
                .ifPresent(action -> ActionTable.save(tx, action, action.adopt(decided, claimWindow, tx.moment())));
    }

    /** Silence is no, even when the approval service is not there to say so. */
    public void expireOverdue() {
        while (!database.read(sql -> ActionTable.due(sql, 1)).isEmpty()) {
            store.changeAndWait(tx -> {
                List<Action> due = ActionTable.due(tx.sql(), BATCH);
                due.forEach(action -> ActionTable.save(tx, action, action.expireIfDue(tx.moment())));
                return due.size();
            });
        }
    }

    public CompletableFuture<Answer> withdraw(UUID id) {
        return store.change(tx -> {
            Action before = ActionTable.find(tx.sql(), id).orElseThrow(ActionTable::unknown);
            Action after = ActionTable.save(tx, before, before.withdraw(tx.moment()));
            if (after.status() == Status.WITHDRAWN) return Answer.about(after);
            throw new Problem(
                    409, "not_pending", "It is already " + after.status().word() + ".");
        });
    }
}
