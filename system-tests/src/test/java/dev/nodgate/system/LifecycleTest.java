package dev.nodgate.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.nodgate.cli.provision.DatabaseProvisioner;
import dev.nodgate.cli.stack.Host;
import dev.nodgate.cli.stack.Part;
import dev.nodgate.cli.stack.Ports;
import dev.nodgate.cli.stack.SupervisorLock;
import dev.nodgate.events.Service;
import dev.nodgate.system.support.Agent;
import dev.nodgate.system.support.Cli;
import dev.nodgate.system.support.Deployment;
import dev.nodgate.system.support.Installed;
import dev.nodgate.system.support.Reply;
import dev.nodgate.system.support.Slow;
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
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Starts a deployment of its own, from the package, since it stops it. */
class LifecycleTest extends SystemTest {
    @Test
    @Slow
    void upNamesABusyPortSurvivesItsOwnKillAndKeepsItsData() throws IOException {
        try (var own = new Deployment().fromThePackage()) {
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

            restoringRevivesNothing(own);

            assertThat(own.cli("down").status()).isZero();
            assertThat(own.cli("status").status()).isEqualTo(1);
            assertThat(IntStream.range(0, 20)
                            .filter(offset -> Ports.isListening(own.ports().base() + offset)))
                    .isEmpty();
        }
    }

    private static void restoringRevivesNothing(Deployment own) throws IOException {
        Reply key = own.operator().send("POST", "/keys", "{'agents':['support-*']}");
        own.awaitAuthority();
        Agent holder = own.newAgent("support").via(own.gate().bearing(key.text("token")));
        String approved = own.operator().approve(holder, holder.askForRefund());
        Path live = own.data().root().resolve("postgres");
        Path backup = own.data().root().resolve("backup");
        own.whilePaused(Part.POSTGRES, () -> Cli.succeed(Map.of(), "cp", "-Rp", live.toString(), backup.toString()));
        assertThat(holder.claimRefund(approved).outcome()).isEqualTo("claimed!");
        assertThat(own.operator().send("DELETE", "/keys/" + key.id(), "").status())
                .isEqualTo(200);

        own.cli("down");
        // As rsync would, it leaves alone the file that has not changed.
        Cli.succeed(
                Map.of(),
                "sh",
                "-c",
                "find \"$0\" -type f ! -name PG_VERSION -delete && find \"$1\" -name PG_VERSION -delete && cp -Rp \"$1\"/. \"$0\"",
                live.toString(),
                backup.toString());
        own.up();

        assertThat(holder.claimRefund(approved).outcome()).isEqualTo("409 frozen");
        assertThat(holder.ask("get_order", "{}").text("message")).contains("Blocked", "restored");
        own.operator().send("DELETE", "/freezes/*", "");
        own.awaitAuthority();
        assertThat(holder.waitFor(approved).outcome()).isEqualTo("blocked");
        assertThat(holder.ask("get_order", "{}").outcome()).isEqualTo("allowed!");
    }

    @Test
    void thePackageHasItsVersionCompletionsClientAndBillOfMaterials() {
        Path installed = Installed.directory();
        String nodgate = installed.resolve("bin/nodgate").toString();
        String version = System.getProperty("nodgate.version");

        assertThat(Cli.succeed(Map.of(), nodgate, "--version")).contains("nodgate " + version);
        assertThat(Cli.succeed(
                        Map.of(),
                        "bash",
                        "-c",
                        "source <(\"$0\" completion); COMP_LINE='nodgate prov' COMP_WORDS=(nodgate prov) COMP_CWORD=1; _complete_nodgate; echo \"${COMPREPLY[@]}\"",
                        nodgate))
                .contains("provision");
        assertThat(installed.resolve("maven/dev/nodgate/nodgate-client/%s/nodgate-client-%1$s.pom".formatted(version)))
                .content()
                .contains("jackson-jr-objects")
                .doesNotContain("<parent>");
        assertThat(installed.resolve("sbom.json"))
                .content()
                .contains("CycloneDX", "kafka-clients", "quarkus-oidc")
                .doesNotContain("playwright");
    }

    @Test
    void stateIsPrivateDurableAndFreeOfSignInLinks() throws Exception {
        assertThat(nodgate.process(Part.GATE).isAlive()).isTrue();
        Cli.Result status = nodgate.cli("status");
        assertThat(nodgate.cli("login").output()).contains("/sign-in?code=");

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
