package dev.nodgate.kit.store;

import dev.nodgate.events.json.Wire;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoUnit;
import java.util.UUID;
import java.util.function.Function;
import javax.sql.DataSource;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.mapper.RowMapper;
import org.jdbi.v3.core.statement.StatementExceptions;

/** The service's schema. Reads go straight through; writes go through {@link Store}. */
@Singleton
public class Database {
    private final Jdbi jdbi;

    Database(DataSource source) {
        jdbi = Jdbi.create(source);
        // The default message quotes the bound values, which agents and operators wrote.
        jdbi.getConfig(StatementExceptions.class).setMessageRendering(StatementExceptions.MessageRendering.NONE);
        jdbi.registerArrayType(UUID.class, "uuid");
    }

    public <T> T read(Function<Handle, T> query) {
        return jdbi.withHandle(query::apply);
    }

    /** A transaction that no other of this name overlaps, on any replica. For derived data, which publishes no event. */
    public <T> T exclusively(String name, Function<Handle, T> work) {
        return jdbi.inTransaction(sql -> {
            lock(sql, name);
            return work.apply(sql);
        });
    }

    /** A connection of its own, for the caller to close. */
    public Handle open() {
        return jdbi.open();
    }

    /** Waits for a lock that all of this service's replicas share until the transaction ends; gives the time. */
    public static Instant lock(Handle sql, String name) {
        return Plain.rows(
                        sql,
                        row -> row.getObject(1, OffsetDateTime.class).toInstant(),
                        "select clock_timestamp() from pg_advisory_xact_lock(hashtext(current_schema()), hashtext(?))",
                        name)
                .get(0)
                .truncatedTo(ChronoUnit.MILLIS);
    }

    /** Maps rows whose first column is a record stored as JSON. */
    public static <T> RowMapper<T> json(Class<T> type) {
        return (row, context) -> Wire.read(row.getBytes(1), type);
    }
}
