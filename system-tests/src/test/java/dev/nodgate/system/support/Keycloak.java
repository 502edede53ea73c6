package dev.nodgate.system.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.common.io.Resources;
import dev.nodgate.cli.stack.Host;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A real Keycloak on loopback, with the realm in keycloak-realm.json. Each account's password is its name. */
public record Keycloak(Cli server, URI base) implements AutoCloseable {
    public static Keycloak start(URI dashboard) throws IOException {
        Path home;
        try (Stream<Path> unpacked = Files.list(Host.home().resolve("system-tests/target/keycloak"))) {
            home = unpacked.findFirst().orElseThrow();
        }
        String realm = Resources.toString(Resources.getResource("keycloak-realm.json"), UTF_8)
                .replace("DASHBOARD", dashboard.toString());
        Files.writeString(Files.createDirectories(home.resolve("data/import")).resolve("nodgate-realm.json"), realm);
        int port = Deployment.freePorts().base();
        var environment = Map.of(
                "KC_BOOTSTRAP_ADMIN_USERNAME", "admin",
                "KC_BOOTSTRAP_ADMIN_PASSWORD", "admin",
                "JAVA_OPTS_APPEND", "-XX:TieredStopAtLevel=1");
        Cli server = Cli.startCommand(
                environment,
                List.of(
                        "sh",
                        home.resolve("bin/kc.sh").toString(),
                        "start-dev",
                        "--import-realm",
                        "--db=dev-mem",
                        "--http-host=127.0.0.1",
                        "--http-port=" + port));
        // Another host name than the dashboard's, as a provider would have.
        return new Keycloak(server, URI.create("http://localhost:" + port));
    }

    public void awaitReady() {
        await().atMost(Duration.ofMinutes(3))
                .ignoreExceptions()
                .until(() -> Http.at(base).get("/realms/nodgate").status() == 200);
    }

    public String issuer() {
        return base + "/realms/nodgate";
    }

    public String token(String realm, String client, String account) {
        Reply reply = Http.at(base)
                .with("Content-Type", "application/x-www-form-urlencoded")
                .post(
                        "/realms/" + realm + "/protocol/openid-connect/token",
                        "grant_type=password&client_id=%s&username=%s&password=%2$s".formatted(client, account));
        assertThat(reply.status()).as(reply.body()).isEqualTo(200);
        return reply.text("access_token");
    }

    public void endSessionsOf(String account) {
        Http admin = Http.at(base).bearing(token("master", "admin-cli", "admin"));
        String id = admin.get("/admin/realms/nodgate/users?exact=true&username=" + account)
                .json()
                .at("/0/id")
                .asText();
        assertThat(admin.post("/admin/realms/nodgate/users/" + id + "/logout", "")
                        .status())
                .isEqualTo(204);
    }

    @Override
    public void close() {
        server.process().descendants().forEach(ProcessHandle::destroyForcibly);
        server.process().destroyForcibly().onExit().join();
    }
}
