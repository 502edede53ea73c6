package dev.nodgate.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.ObjectArrays;
import dev.nodgate.cli.stack.Host;
import dev.nodgate.events.json.Wire;
import dev.nodgate.system.support.Cli;
import dev.nodgate.system.support.Reply;
import dev.nodgate.system.support.SystemTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CommandLineTest extends SystemTest {
    private static final String STARTER =
            Host.home().resolve("examples/policies/starter.yaml").toString();

    @TempDir
    Path directory;

    private Cli exec(String... command) {
        var environment = Map.of(
                "NODGATE_AGENT", agent.name(),
                "NODGATE_URL", nodgate.data().gate().url().toString(),
                "NODGATE_TOKEN", nodgate.data().gate().token(),
                "NODGATE_OPERATOR_TOKEN", "not for children",
                "LC_ALL", "C");
        return Cli.start(environment, ObjectArrays.concat(new String[] {"exec", "--"}, command, String.class));
    }

    @Test
    void classifyAgreesWithTheGateEvenInTheCLocale() {
        String script = "\"$0\" classify \"$1\" refund \"$(printf '{\"amount_usd\": 300, \"to\": \"\\303\\251\"}')\"";

        Cli.Result result = Cli.startCommand(
                        Map.of("LC_ALL", "C"),
                        List.of("sh", "-c", script, Host.script().toString(), STARTER))
                .finish();

        JsonNode offline = Wire.read(result.output().getBytes(UTF_8), JsonNode.class);
        Reply online = agent.ask("refund", "{'amount_usd':300,'to':'é'}");
        for (String field : List.of("tier", "rule", "params_hash"))
            assertThat(offline.get(field).asText()).isEqualTo(online.text(field));
    }

    @Test
    void policyCommandsExitByTheirResult() throws IOException {
        String head = "name: " + agent.name() + "\nagents: [nobody]\n";
        String failing = Files.writeString(directory.resolve("failing.yaml"), head + "tests: [{tool: t, expect: auto}]")
                .toString();
        String misspelt = Files.writeString(directory.resolve("misspelt.yaml"), head + "expirey: 5m")
                .toString();

        assertThat(Cli.run("policy", "test", STARTER)).isEqualTo(new Cli.Result(0, "6 passed, 0 failed\n"));
        assertThat(Cli.run("policy", "test", failing).status()).isEqualTo(1);
        assertThat(Cli.run("policy", "check", misspelt)).satisfies(result -> {
            assertThat(result.status()).isEqualTo(1);
            assertThat(result.output()).contains("line 3", "expirey");
        });
        assertThat(Cli.run("policy", "check").status()).isEqualTo(2);
        assertThat(Cli.run("classify", STARTER, "refund", "{").status()).isEqualTo(2);
        assertThat(nodgate.cli("policy", "apply", failing).output()).contains("version 1", "Warning");
        assertThat(nodgate.cli("policy", "list").output()).contains("VERSION", agent.name());
        assertThat(nodgate.cli("policy", "delete", agent.name()).status()).isZero();
        assertThat(operator.get("/policies/" + agent.name()).status()).isEqualTo(404);
    }

    @Test
    void execRunsACommandOnceItIsApprovedFromTheTerminal() {
        Path file = directory.resolve("a file");
        Cli waiting = exec("touch", file.toString());
        String id = operator.pendingOf(agent.name()).get("id").asText();
        assertThat(file).doesNotExist();

        assertThat(nodgate.cli("approvals", "list", "--agent", agent.name()).output())
                .contains(id, "touching");
        assertThat(nodgate.cli("approve", id).status()).isZero();

        assertThat(waiting.finish().status()).isZero();
        assertThat(file).exists();
        assertThat(nodgate.cli("deny", id).status()).isEqualTo(1);
    }

    @Test
    void execRunsNothingThatIsDeniedBlockedOrAbandoned() {
        Cli denied = exec("touch", directory.resolve("denied").toString());
        nodgate.cli("deny", operator.pendingOf(agent.name()).get("id").asText(), "--reason", "Not today.");
        assertThat(denied.finish().status()).isEqualTo(1);
        assertThat(denied.finish().output()).contains("Not today.");

        Cli abandoned = exec("touch", directory.resolve("abandoned").toString());
        String id = operator.pendingOf(agent.name()).get("id").asText();
        await().until(() -> Files.readString(abandoned.output()).contains(id));
        abandoned.process().destroy();
        assertThat(agent.waitFor(id).outcome()).isEqualTo("withdrawn");

        assertThat(exec("rm", "-r", directory.toString()).finish().status()).isEqualTo(1);
        assertThat(directory).isEmptyDirectory();
    }

    @Test
    void execPassesOnArgumentsAndStatusButNotTheOperatorToken() {
        Cli.Result result = exec(
                        "sh", "-c", "echo \"$0 ${NODGATE_OPERATOR_TOKEN:-none} $LC_ALL\"; exit 7", "@" + STARTER)
                .finish();

        assertThat(result).isEqualTo(new Cli.Result(7, "@" + STARTER + " none C\n"));
    }

    @Test
    void aMissingJdkIsNamed() {
        Cli.Result result =
                Cli.start(Map.of("JAVA_HOME", directory.toString()), "up").finish();

        assertThat(result.status()).isEqualTo(1);
        assertThat(result.output()).contains("JDK 17");
    }

    @Test
    void aPlanIsPointedToItsPage() {
        String id = agent.plan("Retries", "src/**").id();
        operator.only("/plans?agent=" + agent.name());

        assertThat(nodgate.cli("approvals", "list", "--agent", agent.name()).output())
                .contains("Plans page");
        assertThat(nodgate.cli("approve", id).output()).contains("Plans page", "/plans/" + id);
        operator.send("POST", "/plans/" + id + "/decision", "{'verdict':'deny'}");
    }

    @Test
    void anOperatorTokenNeedsNoUrl() {
        Cli.Result result = Cli.start(
                        Map.of("NODGATE_OPERATOR_TOKEN", "wrong"),
                        "policy",
                        "list",
                        "--data=" + nodgate.data().root())
                .finish();

        assertThat(result.output()).contains("does not accept this token");
    }
}
