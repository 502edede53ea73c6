package dev.nodgate.gate.authority;

import dev.nodgate.kit.Background;
import dev.nodgate.kit.store.Database;
import dev.nodgate.kit.store.GroupRead;
import dev.nodgate.kit.store.Plain;
import dev.nodgate.kit.store.Tx;
import dev.nodgate.policy.Rulebook;
import jakarta.inject.Singleton;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jdbi.v3.core.Handle;

/**
 * Closes the gap after a plan. Storing a plan's approval raises a required version, and a call that a manifest could
 * bear on waits here for a reading of it.
 */
@Singleton
public class Freshness {
    private static final String TABLE = "required_authority";

    private final GroupRead<String, Rulebook> reads;

    Freshness(Authority authority, Database database, Background background) {
        reads = new GroupRead<>(
                "freshness",
                background,
                unused -> Map.of(TABLE, authority.atLeast(database.read(Freshness::required))));
    }

    public static void require(Tx tx, long version) {
        tx.sql().execute("update " + TABLE + " set version = greatest(version, ?)", version);
    }

    /** A rulebook that holds every manifest whose plan any agent has been told is approved. */
    public CompletableFuture<Rulebook> confirmed() {
        return reads.find(TABLE).thenApply(Optional::orElseThrow);
    }

    private static long required(Handle sql) {
        return Plain.number(sql, "select version from " + TABLE);
    }
}
