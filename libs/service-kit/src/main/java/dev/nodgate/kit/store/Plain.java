package dev.nodgate.kit.store;

import com.google.common.collect.ImmutableMap;
import dev.nodgate.events.json.Wire;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.UnableToExecuteStatementException;
import org.jspecify.annotations.Nullable;

/** Statements on the path of every call. Jdbi copies its whole configuration for each, which costs more than these do. */
public final class Plain {
    public interface Row<T> {
        T read(ResultSet row) throws SQLException;
    }

    private Plain() {}

    /** The statement must give rows, if none. */
    public static <T> List<T> rows(Handle sql, Row<T> reader, String statement, @Nullable Object... arguments) {
        try (PreparedStatement query = sql.getConnection().prepareStatement(statement)) {
            bind(query, arguments);
            var read = new ArrayList<T>();
            try (ResultSet row = query.executeQuery()) {
                while (row.next()) read.add(reader.read(row));
            }
            return read;
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    /** For a statement that gives exactly one. */
    public static long number(Handle sql, String statement, @Nullable Object... arguments) {
        return rows(sql, row -> row.getLong(1), statement, arguments).get(0);
    }

    /** Rows whose first column is a record stored as JSON. */
    public static <T> List<T> records(Handle sql, Class<T> type, String statement, @Nullable Object... arguments) {
        return rows(sql, row -> Wire.read(row.getBytes(1), type), statement, arguments);
    }

    /** For a statement that takes the ids, and gives an id and a record stored as JSON. */
    public static <T> Map<UUID, T> byId(Handle sql, Class<T> type, String statement, Collection<UUID> ids) {
        return ImmutableMap.copyOf(rows(
                sql,
                row -> Map.entry(row.getObject(1, UUID.class), Wire.read(row.getBytes(2), type)),
                statement,
                (Object) ids.toArray(UUID[]::new)));
    }

    /** Runs it for each list of arguments, in one round trip. Returns how many rows each changed. */
    public static int[] batch(Handle sql, String statement, Iterable<@Nullable Object[]> argumentLists) {
        try (PreparedStatement batch = sql.getConnection().prepareStatement(statement)) {
            for (@Nullable Object[] arguments : argumentLists) {
                bind(batch, arguments);
                batch.addBatch();
            }
            return batch.executeBatch();
        } catch (SQLException e) {
            throw failure(e);
        }
    }

    private static void bind(PreparedStatement statement, @Nullable Object[] arguments) throws SQLException {
        for (int at = 0; at < arguments.length; at++)
            statement.setObject(
                    at + 1, arguments[at] instanceof Instant time ? time.atOffset(ZoneOffset.UTC) : arguments[at]);
    }

    private static RuntimeException failure(SQLException cause) {
        return new UnableToExecuteStatementException(cause, null);
    }
}
