package dev.nodgate.kit.store;

/** A bean that makes state safe once the database has gone back in time. It runs before any other change. */
public interface AfterRestore {
    void repair(Tx tx);
}
