package dev.nodgate.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.nodgate.cli.provision.DatabaseProvisioner;
import dev.nodgate.cli.stack.Host;
import dev.nodgate.cli.stack.Ports;
import dev.nodgate.cli.stack.SupervisorLock;
import dev.nodgate.events.Service;
import dev.nodgate.system.support.Agent;
import dev.nodgate.system.support.Cli;
import dev.nodgate.system.support.Deployment;
import dev.nodgate.system.support.Reply;
import dev.nodgate.system.support.SystemTest;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.ResultSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Starts a deployment of its own, since it stops it. */
class LifecycleTest extends SystemTest {
    @Test
    void upNamesABusyPortSurvivesItsOwnKillAndKeepsItsData() throws IOException {
        try (var own = new Deployment()) {
            try (var squatter = new ServerSocket(own.ports().kafka(), 1, InetAddress.getLoopbackAddress())) {
                Cli.Result refused = own.tryUp();
                assertThat(refused.status()).isEqualTo(1);
                assertThat(refused.output()).contains("port " + squatter.getLocalPort());
            }
            own.up();
            assertThat(own.tryUp().output()).contains("already running");
            Agent before = own.newAgent("support");
            Reply waiting = before.askForRefund();
            String used = own.operator().approve(before, before.ask("send", "{}"));
            assertThat(before.claim(used, "send", "{}").outcome()).isEqualTo("claimed!");

            SupervisorLock.holder(own.data()).orElseThrow().destroyForcibly();
            await().until(() -> SupervisorLock.holder(own.data()).isEmpty());
            own.up(
                    "--policy",
                    Host.home()
                            .resolve("examples/policies/customer-support.yaml")
                            .toString());

            assertThat(own.welcome()).contains("left behind");
            assertThat(own.operator().get("/policies").json().findValuesAsText("name"))
                    .containsExactly("customer-support", "lemonade");
            assertThat(before.claim(used, "send", "{}").outcome()).isEqualTo("409 already_claimed");
            assertThat(before.claimRefund(own.operator().approve(before, waiting))
                            .outcome())
                    .isEqualTo("claimed!");
            own.operator().awaitEachVerdictOnce(List.of(used, waiting.id()));

            assertThat(own.cli("down").status()).isZero();
            assertThat(own.cli("status").status()).isEqualTo(1);
            assertThat(IntStream.range(0, 20)
                            .filter(offset -> Ports.isListening(own.ports().base() + offset)))
                    .isEmpty();
        }
    }

    @Test
    void stateIsPrivateDurableAndFreeOfSignInLinks() throws Exception {
        Cli.Result status = nodgate.cli("status");

        assertThat(status.status()).as(status.output()).isZero();
        assertThat(status.output()).contains("/sign-in?code=");
        for (String name : List.of(".", "agent.env", "operator.env", "secrets.env", "logs/gate.log")) {
            Path path = nodgate.data().root().resolve(name);
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(path)))
                    .as(name)
                    .endsWith("------");
        }
        assertThat(nodgate.data().root().resolve("run/gate-tmp")).isNotEmptyDirectory();
        try (Stream<Path> logs = Files.list(nodgate.data().root().resolve("logs"))) {
            assertThat(logs)
                    .hasSize(8)
                    .allSatisfy(log -> assertThat(log).content().doesNotContain("sign-in?code", "nga_", "ngo_"));
        }
        try (Connection gate = nodgate.stack().connectAs(DatabaseProvisioner.role(Service.GATE));
                ResultSet row = gate.createStatement()
                        .executeQuery("select current_setting('fsync') || current_setting('synchronous_commit')")) {
            assertThat(row.next() ? row.getString(1) : "").isEqualTo("onon");
        }
    }
}
