package dev.nodgate.bench;

import dev.nodgate.cli.provision.DatabaseProvisioner;
import dev.nodgate.cli.stack.DataDir;
import dev.nodgate.cli.stack.Host;
import dev.nodgate.cli.stack.Stack;
import dev.nodgate.events.json.Wire;
import io.vertx.core.Vertx;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;

/** The floor for a durable answer: an HTTP server that only commits each body as a row, in Nodgate's own PostgreSQL. */
public final class OneRow {
    private OneRow() {}

    static Peer start(Path directory, Product nodgate, Workload workload, int port) throws IOException {
        List<Load.Request> requests = workload.samples().stream()
                .map(sample -> Load.Request.post("/", null, Wire.bytes(sample.body()), "stored"))
                .toList();
        return Peer.start(
                "One row",
                directory,
                port,
                requests,
                Host.java(),
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path"),
                OneRow.class.getName(),
                nodgate.data().root().toString(),
                String.valueOf(port));
    }

    public static void main(String[] arguments) throws SQLException {
        java.sql.Connection database =
                Stack.lastIn(DataDir.at(Path.of(arguments[0]))).connectAs(DatabaseProvisioner.ADMIN);
        database.createStatement().execute("create table one_row (body bytea)");
        PreparedStatement insert = database.prepareStatement("insert into one_row values (?)");
        // With one connection, blocking the event loop is the fastest there is.
        Vertx.vertx()
                .createHttpServer()
                .requestHandler(request -> request.bodyHandler(body -> {
                    try {
                        insert.setBytes(1, body.getBytes());
                        insert.execute();
                        request.response().end("stored");
                    } catch (SQLException e) {
                        request.response().setStatusCode(500).end(e.toString());
                    }
                }))
                .listen(Integer.parseInt(arguments[1]), "127.0.0.1");
    }
}
