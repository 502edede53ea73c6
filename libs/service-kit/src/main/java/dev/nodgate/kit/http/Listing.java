package dev.nodgate.kit.http;

import dev.nodgate.api.Page;
import dev.nodgate.kit.store.Database;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.mapper.RowMapper;
import org.jdbi.v3.core.statement.Query;
import org.jspecify.annotations.Nullable;

/** Builds a filtered query and reads one page of it. A page ends early rather than grow past a few megabytes. */
public final class Listing {
    public static final int MAX_LIMIT = 1000;

    private static final int DEFAULT_LIMIT = 100;
    private static final int MAX_BYTES = 4 << 20;
    private static final int ROWS_PER_FETCH = 32;

    /** A row, with the cursor that continues after it. */
    public record Item<T>(T value, String cursor, int bytes) {}

    private final String select;
    private final List<String> conditions = new ArrayList<>(List.of("true"));
    private final List<Object> arguments = new ArrayList<>();

    public Listing(String select) {
        this.select = select;
    }

    public static int limit(@Nullable String text) {
        return (int) Params.number("limit", text, 1, MAX_LIMIT, DEFAULT_LIMIT);
    }

    public Listing where(String condition, Object... values) {
        conditions.add(condition);
        arguments.addAll(List.of(values));
        return this;
    }

    /** Filters on a text column, if the parameter of the same name was given. */
    public Listing matching(String column, @Nullable String value) {
        return value == null ? this : where(column + " = ?", Params.text(column, value));
    }

    /** With {@code rest} after the conditions. */
    public Query query(Handle sql, String rest) {
        return sql.select(select + " where " + String.join(" and ", conditions) + " " + rest, arguments.toArray());
    }

    public <T> Page<T> read(Database database, String order, int limit, RowMapper<Item<T>> mapper) {

        // The driver fetches in parts only inside a transaction.
        return database.read(handle ->
                handle.inTransaction(sql -> query(sql, "order by " + order + " limit " + (limit + 1))
                        .setFetchSize(ROWS_PER_FETCH)
                        .map(mapper)
                        .withIterator(rows -> page(rows, limit))));
    }

    private static <T> Page<T> page(Iterator<Item<T>> rows, int limit) {
        var values = new ArrayList<T>();
        String cursor = null;
        for (int bytes = 0; values.size() < limit && bytes < MAX_BYTES && rows.hasNext(); ) {
            Item<T> item = rows.next();
            values.add(item.value());
            cursor = item.cursor();
            bytes += item.bytes();
        }
        return new Page<>(values, rows.hasNext() ? cursor : null);
    }
}
