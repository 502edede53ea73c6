package dev.nodgate.cli.provision;

import dev.nodgate.events.Service;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.function.UnaryOperator;
import org.postgresql.PGConnection;

/** Gives each service a schema, a role that owns and migrates it, and a role that may only change its rows. */
public final class DatabaseProvisioner {
    public static final String ADMIN = "postgres";

    private static final String GRANTS = """
            create schema if not exists %1$s authorization %2$s;
            grant usage on schema %1$s to %3$s;
            alter default privileges for role %2$s in schema %1$s grant select, insert, update, delete on tables to %3$s;
            -- A frozen replica must not hold the others' lock for ever.
            alter role %3$s set idle_in_transaction_session_timeout = '10s';
            """;

    private DatabaseProvisioner() {}

    public static String role(Service service) {
        return "nodgate_" + service.word();
    }

    public static String owner(Service service) {
        return role(service) + "_owner";
    }

    /** Can be repeated. */
    public static void provision(Connection admin, UnaryOperator<String> passwordOf) throws SQLException {
        admin.setAutoCommit(false);
        try (Statement sql = admin.createStatement()) {
            for (Service service : Service.values()) {
                for (String role : List.of(owner(service), role(service))) {
                    String password = admin.unwrap(PGConnection.class).escapeLiteral(passwordOf.apply(role));
                    sql.execute(
                            "do $$ begin create role " + role + "; exception when duplicate_object then null; end $$");
                    sql.execute("alter role " + role + " login password '" + password + "'");
                }
                sql.execute(GRANTS.formatted(service.schema(), owner(service), role(service)));
            }
        }
        admin.commit();
    }
}
