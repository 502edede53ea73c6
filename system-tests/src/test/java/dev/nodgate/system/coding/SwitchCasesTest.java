package dev.nodgate.system.coding;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Iterables;
import dev.nodgate.api.PolicyView;
import dev.nodgate.cli.OperatorClient;
import dev.nodgate.cli.stack.Host;
import dev.nodgate.cli.stack.Part;
import dev.nodgate.events.AgentHost;
import dev.nodgate.events.json.Wire;
import dev.nodgate.policy.shell.ShellWords;
import dev.nodgate.system.support.Agent;
import dev.nodgate.system.support.Cli;
import dev.nodgate.system.support.Deployment;
import dev.nodgate.system.support.Reply;
import dev.nodgate.system.support.Slow;
import dev.nodgate.system.support.SystemTest;
import dev.nodgate.system.support.Workstation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The labelled calls, under the switches alone. */
class SwitchCasesTest extends SystemTest {
    private static final Path CASES = Host.home().resolve("libs/policy/src/test/resources/switch-cases.jsonl");
    private List<PolicyView> starters = List.of();

    record Case(String id, String tool, Map<String, String> params, String cwd, String branch, String expect) {}

    /** The starters cover every agent, so they step aside until the test has ended. */
    private Agent underTheSwitchesAlone() {
        var client = new OperatorClient(nodgate.data().dashboard());
        starters = client.policies().stream()
                .filter(policy -> Set.of("starter", "coding").contains(policy.name()))
                .toList();
        starters.forEach(policy -> client.deletePolicy(policy.name()));
        nodgate.apply("{name: labelled, agents: ['labelled-*'], default: auto}");
        return nodgate.newAgent("labelled");
    }

    @AfterEach
    void restoreTheStarters() {
        starters.forEach(policy -> nodgate.apply(policy.source()));
    }

    private static List<Case> cases() throws IOException {
        return Files.readAllLines(CASES).stream()
                .map(line -> Wire.read(line.getBytes(UTF_8), Case.class))
                .toList();
    }

    private static Reply ask(Agent asking, String tool, Object params, Map<String, String> context) {
        return asking.gate()
                .post(
                        "/v1/actions",
                        Wire.pretty(
                                Map.of("agent", asking.name(), "tool", tool, "params", params, "context", context)));
    }

    @Test
    void throughTheApi() throws IOException {
        Agent asking = underTheSwitchesAlone();
        var expected = Map.of("allow", "allowed!", "ask", "pending", "block", "blocked");

        assertThat(cases())
                .hasSize(60)
                .allSatisfy(call -> assertThat(ask(
                                        asking,
                                        call.tool(),
                                        call.params(),
                                        Map.of("worktree", "/srv/repo", "cwd", call.cwd(), "branch", call.branch()))
                                .outcome())
                        .isEqualTo(expected.get(call.expect())));
    }

    @ParameterizedTest
    @EnumSource(AgentHost.class)
    @Slow
    void throughAnInstalledHook(AgentHost kind) throws IOException {
        Agent asking = underTheSwitchesAlone();
        var host = PlayedHost.install(kind, Workstation.of(nodgate, asking));
        String repository = host.machine().repository().toString();
        // The commands name the repository without quotes.
        Path link =
                Files.createSymbolicLink(Deployment.SCRATCH.resolve("repo-" + UUID.randomUUID()), Path.of(repository));

        for (Case call : cases()) {
            host.machine().sh("git symbolic-ref HEAD refs/heads/" + call.branch());
            String argument = Iterables.getOnlyElement(call.params().values()).replace("/srv/repo", link.toString());
            Cli hook = host.fire(
                    PlayedHost.Moment.BEFORE,
                    host.tool(call.tool(), argument),
                    Path.of(call.cwd().replace("/srv/repo", link.toString())));
            if (call.expect().equals("ask")) {
                String id = operator.pendingOf(asking.name()).get("id").asText();
                operator.send(
                        "POST", "/approvals/" + id + "/decision", "{'verdict':'deny','reason':'" + call.id() + "'}");
            }

            assertThat(host.verdict(hook))
                    .as(call.id())
                    .matches(
                            switch (call.expect()) {
                                case "ask" -> "stop Nodgate: Denied by .*" + call.id();
                                case "block" -> "stop Nodgate: Blocked by rule protect-engineering-standards.*";
                                default -> "run";
                            });
        }
    }

    @Test
    void aFlipRecordsWhoAndWhenAndNamesAreSettings() {
        Agent asking = underTheSwitchesAlone();
        Function<String, String> shell = command ->
                ask(asking, "shell", Map.of("command", command), Map.of()).outcome();
        Instant start = Instant.now().truncatedTo(ChronoUnit.MILLIS);
        Consumer<String> set = change -> {
            assertThat(operator.send("PUT", "/settings/approve-push-to-main", change)
                            .text("changed_by"))
                    .startsWith("local:");
            nodgate.awaitAuthority();
        };

        set.accept("{'enabled':false}");
        assertThat(shell.apply("git push origin main")).isEqualTo("allowed!");
        set.accept("{'enabled':true,'names':['refs/heads/trunk']}");
        nodgate.killAndAwait(Part.GATE);
        assertThat(List.of(shell.apply("git push origin main"), shell.apply("git push origin trunk")))
                .containsExactly("allowed!", "pending");
        set.accept("{'names':['main']}");

        await().until(() -> operator.get("/audit?type=switch.set&from=" + start)
                        .json()
                        .get("items")
                        .size()
                == 3);
        assertThat(operator.send("PUT", "/settings/approve-push-to-main", "{'enable':false}")
                        .outcome())
                .isEqualTo("400 invalid_request");
        assertThat(operator.send("PUT", "/settings/other", "{'enabled':false}").outcome())
                .isEqualTo("404 not_found");
    }

    @Test
    void theDataDirectoryIsProtected() {
        String command = "cat " + ShellWords.quote(nodgate.data().root() + "/operator.env");

        assertThat(ask(nodgate.newAgent("nosy"), "shell", Map.of("command", command), Map.of())
                        .text("rule"))
                .isEqualTo("protect-nodgate");
    }

    @Test
    void theStarterPolicyStopsAtMostOneInAHundredRecordedCalls() throws IOException {
        Path traffic = Host.home().resolve("../shared/data/traffic/coding-agent.jsonl");
        assumeTrue(Files.exists(traffic));
        List<String> calls = Files.readAllLines(traffic);

        List<String> stopped = calls.parallelStream()
                .filter(line -> {
                    JsonNode call = Wire.read(line.getBytes(UTF_8), JsonNode.class);
                    return !ask(coder, call.get("tool").asText(), call.get("params"), Map.of("worktree", "/workspace"))
                            .outcome()
                            .equals("allowed!");
                })
                .toList();

        System.out.println("Coding traffic: " + stopped.size() + " of " + calls.size() + " stopped " + stopped);
        assertThat(stopped).hasSizeLessThanOrEqualTo(calls.size() / 100);
    }
}
