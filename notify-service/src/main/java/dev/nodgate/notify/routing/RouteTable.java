package dev.nodgate.notify.routing;

import static java.util.stream.Collectors.joining;

import dev.nodgate.api.RouteView;
import dev.nodgate.kit.http.Problem;
import dev.nodgate.kit.store.Tx;
import dev.nodgate.notify.subjects.Subject;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;

/** The SQL for routes. */
public final class RouteTable {
    private static final String MATCHES = Stream.of("agent", "tool", "rule")
            .map(
                    "? like replace(replace(replace(replace(%s, '!', '!!'), '%%', '!%%'), '_', '!_'), '*', '%%') escape '!'"
                            ::formatted)
            .collect(joining(" and "));

    private RouteTable() {}

    public static List<RouteView> all(Handle sql) {
        return select(sql, "true");
    }

    static List<RouteView> matching(Handle sql, Subject subject) {
        return select(sql, MATCHES, subject.agent(), subject.tool(), subject.rule());
    }

    static void add(Tx tx, RouteView route) {
        tx.sql()
                .execute(
                        "insert into routes values (?, ?, ?, ?, ?, ?)",
                        route.id(),
                        route.agent(),
                        route.tool(),
                        route.rule(),
                        route.to(),
                        route.addedBy());
    }

    static RouteView remove(Tx tx, UUID id) {
        RouteView route = select(tx.sql(), "id = ?", id).stream()
                .findFirst()
                .orElseThrow(() -> Problem.notFound("No route has this id."));
        tx.sql().execute("delete from routes where id = ?", id);
        return route;
    }

    private static List<RouteView> select(Handle sql, String condition, Object... arguments) {
        return sql.select("select * from routes where " + condition + " order by id", arguments)
                .map((row, context) -> new RouteView(
                        row.getObject(1, UUID.class),
                        row.getString(2),
                        row.getString(3),
                        row.getString(4),
                        row.getString(5),
                        row.getString(6)))
                .list();
    }
}
