package dev.nodgate.gate.budgets;

import dev.nodgate.events.Grant;
import dev.nodgate.kit.store.Tx;

/** Counts the uses of standing grants. It relies on running inside a change, which no other replica's change overlaps. */
public final class GrantUses {
    public static final String FORGOTTEN = "expires_at < now() - interval '1 day'";

    private GrantUses() {}

    /** Returns whether the grant had a use left. */
    public static boolean take(Tx tx, Grant grant) {
        if (!tx.now().isBefore(grant.expiresAt())) return false;
        Integer most = grant.maxUses();
        return most == null || tx.sql().execute("""
                insert into grant_uses values (?, ?, 1)
                on conflict (id) do update set uses = grant_uses.uses + 1 where grant_uses.uses < ?""", grant.id(), grant.expiresAt(), most) == 1;
    }
}
