package dev.nodgate.approval.authority;

import dev.nodgate.kit.store.Tx;
import org.jdbi.v3.core.Handle;

/** Numbers the changes to what governs agents, with no gaps. */
public final class AuthorityVersion {
    private AuthorityVersion() {}

    public static long current(Handle sql) {
        return sql.select("select version from authority").mapTo(long.class).one();
    }

    /** The caller must publish an event with it. */
    public static long next(Tx tx) {
        return tx.sql()
                .select("update authority set version = version + 1 returning version")
                .mapTo(long.class)
                .one();
    }

    /** A gate may hold a number that a restore has lost, and must not meet it again with another meaning. */
    public static void skipLost(Tx tx) {
        tx.sql()
                .execute(
                        "update authority set version = greatest(version, ?)",
                        tx.now().toEpochMilli());
    }
}
