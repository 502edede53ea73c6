package dev.nodgate.cli.provision;

import static java.util.stream.Collectors.joining;

import dev.nodgate.events.Service;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.postgresql.PGConnection;

/** Gives each service a schema, a role that owns and migrates it, and a role that may only change its rows. */
public final class DatabaseProvisioner {
    public static final String ADMIN = "postgres";

    private static final String FOR_A_SERVICE = """
        do $$ begin create role %2$s login; exception when duplicate_object then null; end $$;
        do $$ begin create role %3$s login; exception when duplicate_object then null; end $$;
        -- An administrator who is no superuser can act for the owner only as its member.
        grant %2$s to current_user;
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

    public static List<String> roles() {
        return Arrays.stream(Service.values())
                .flatMap(service -> Stream.of(owner(service), role(service)))
                .toList();
    }

    /** All but the passwords. Can be repeated. */
    public static String script() {
        return Arrays.stream(Service.values())
                .map(service -> FOR_A_SERVICE.formatted(service.schema(), owner(service), role(service)))
                .collect(joining("\n"));
    }

    public static void provision(Connection admin, UnaryOperator<String> passwordOf) throws SQLException {
        admin.setAutoCommit(false);
        try (Statement sql = admin.createStatement()) {
            sql.execute(script());
        }
        for (String role : roles()) {
            // The driver hashes it first, so that no statement log can hold it.
            admin.unwrap(PGConnection.class)
                    .alterUserPassword(role, passwordOf.apply(role).toCharArray(), "scram-sha-256");
        }
        admin.commit();
    }
}
