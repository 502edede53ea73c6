package dev.nodgate.approval.authority;

import dev.nodgate.kit.store.Plain;
import dev.nodgate.kit.store.Tx;
import org.jdbi.v3.core.Handle;

/** Numbers the changes to what governs agents, with no gaps. */
public final class AuthorityVersion {
    private AuthorityVersion() {}

    public static long current(Handle sql) {
        return Plain.number(sql, "select version from authority");
    }

    /** The caller must publish an event with it. */
    public static long next(Tx tx) {
        return Plain.number(tx.sql(), "update authority set version = version + 1 returning version");
    }

    /** A gate may hold a number that a restore has lost, and must not meet it again with another meaning. */
    public static void skipLost(Tx tx) {
        tx.sql()
                .execute(
                        "update authority set version = greatest(version, ?)",
                        tx.now().toEpochMilli());
    }
}
