package dev.nodgate.gate.actions;

import dev.nodgate.kit.store.AfterRestore;
import dev.nodgate.kit.store.Tx;
import jakarta.inject.Singleton;

/** After a restore, a request that looks open may have been denied or used. */
@Singleton
class RestoredActions implements AfterRestore {
    @Override
    public void repair(Tx tx) {
        for (Action action : ActionTable.open(tx.sql())) ActionTable.save(tx, action, action.abandon(tx.moment()));
    }
}
