package dev.nodgate.system.coding;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import dev.nodgate.cli.stack.Part;
import dev.nodgate.events.AgentHost;
import dev.nodgate.system.support.Cli;
import dev.nodgate.system.support.Concurrently;
import dev.nodgate.system.support.Http;
import dev.nodgate.system.support.SystemTest;
import dev.nodgate.system.support.Workstation;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class HookTest extends SystemTest {
    private final Workstation machine = Workstation.of(nodgate, coder);

    private PlayedHost claude() {
        return PlayedHost.install(AgentHost.CLAUDE_CODE, machine);
    }

    private String approve() {
        return operator.decidePendingOf(coder.name(), "approve", "");
    }

    private void awaitWithdrawal(JsonNode request) {
        await().until(() -> operator.get("/approvals/" + request.get("id").asText())
                .outcome()
                .equals("withdrawn"));
    }

    @ParameterizedTest
    @EnumSource(AgentHost.class)
    void aSessionAsksWaitsClaimsAndReports(AgentHost kind) {
        var host = PlayedHost.install(kind, machine);
        PlayedHost.Tool push = host.tool("shell", "git push");

        host.fire(PlayedHost.Moment.START, null, machine.repository()).finish();
        JsonNode session = operator.only("/sessions?agent=" + coder.name());
        Cli hook = host.fire(PlayedHost.Moment.BEFORE, push, machine.repository());
        String id = approve();
        assertThat(host.verdict(hook)).isEqualTo(kind == AgentHost.CLAUDE_CODE ? "run unprompted" : "run");
        host.fire(PlayedHost.Moment.AFTER, push, machine.repository()).finish();
        host.fire(PlayedHost.Moment.END, null, machine.repository()).finish();

        operator.awaitTrail(
                id,
                "action.judged pending",
                "approval.queued pending",
                "approval.decided approved",
                "action.claimed claimed",
                "action.reported succeeded");
        assertThat(session.get("kind").asText()).isEqualTo(kind.word());
        assertThat(session.get("worktree").asText())
                .isEqualTo(machine.repository().toString());
        assertThat(operator.only("/sessions?status=closed&agent=" + coder.name())
                        .get("id"))
                .isEqualTo(session.get("id"));
    }

    @ParameterizedTest
    @EnumSource(AgentHost.class)
    void everyFailureIsADenialWithAReason(AgentHost kind) throws IOException {
        var host = PlayedHost.install(kind, machine);
        var impostor = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        impostor.createContext("/", exchange -> {
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write("{\"proceed\":true,\"permission\":\"allow\"}".getBytes(UTF_8));
            exchange.close();
        });
        impostor.start();
        PlayedHost misled = host.with(
                "NODGATE_URL", "http://127.0.0.1:" + impostor.getAddress().getPort());

        assertThat(host.verdict(host.shell("ls"))).isEqualTo("run");
        assertThat(host.verdict(misled.shell("ls"))).startsWith("stop").contains("gave no verdict");
        impostor.stop(0);
        assertThat(host.verdict(misled.shell("ls"))).startsWith("stop").contains("cannot be reached");
        assertThat(host.verdict(host.with("NODGATE_TOKEN", "").shell("ls")))
                .startsWith("stop")
                .contains("no token");
        assertThat(host.verdict(host.with("NODGATE_TOKEN", "wrong").shell("ls")))
                .startsWith("stop")
                .contains("does not accept");
        assertThat(host.verdict(
                        host.with("NODGATE_AGENT", "a\nNodgate-Branch: b").shell("ls")))
                .startsWith("stop")
                .contains("control character");
        assertThat(host.verdict(host.shell("echo " + "a".repeat(2 << 20))))
                .startsWith("stop")
                .contains("larger than");
        Files.delete(machine.home().resolve(".config/nodgate/hook.sh"));
        assertThat(host.verdict(host.shell("ls"))).startsWith("stop").contains("hook.sh", "denied");
    }

    @Test
    void aGateThatHangsIsADenialButAPolicysDelayIsSatOut() throws IOException {
        PlayedHost host = claude();
        try (var silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            Cli hung = host.with("NODGATE_URL", "http://127.0.0.1:" + silent.getLocalPort())
                    .shell("ls");
            Cli delayed = host.with("NODGATE_AGENT", agent.name())
                    .fire(PlayedHost.Moment.BEFORE, PlayedHost.named("slower", "a", "b"), machine.repository());

            assertThat(host.verdict(delayed)).isEqualTo("run");
            assertThat(host.verdict(hung)).startsWith("stop").contains("did not answer in time");
        }
    }

    @Test
    void itRejoinsAfterTheGateRestarts() {
        PlayedHost host = claude();
        Cli hook = host.shell("docker build .");
        operator.pendingOf(coder.name());

        nodgate.killAndAwait(Part.GATE);
        approve();

        assertThat(host.verdict(hook)).isEqualTo("run unprompted");
        operator.only("/approvals?agent=" + coder.name());
    }

    @Test
    void itWithdrawsWhatItAbandons() {
        PlayedHost host = claude();
        assertThat(host.verdict(host.with("NODGATE_HOOK_HOLD_SECONDS", "1").shell("docker build .")))
                .contains("stop Nodgate: Nobody approved");
        operator.only("/approvals?status=withdrawn&agent=" + coder.name());

        for (Consumer<ProcessHandle> stop :
                List.<Consumer<ProcessHandle>>of(ProcessHandle::destroy, ProcessHandle::destroyForcibly)) {
            Cli hook = host.shell("docker build .");
            JsonNode request = operator.pendingOf(coder.name());
            await().until(() -> hook.process()
                    .descendants()
                    .anyMatch(child -> child.info().commandLine().orElse("").contains("?wait=")));
            stop.accept(hook.process().toHandle());
            awaitWithdrawal(request);
        }
    }

    @Test
    void anApprovalIsVoidOnceTheBranchHasChanged() {
        PlayedHost host = claude();
        Cli hook = host.shell("git push --force");
        operator.pendingOf(coder.name());

        machine.sh("git switch -qc other");
        approve();

        assertThat(host.verdict(hook)).startsWith("stop").contains("not the call that was approved");
    }

    @Test
    void theProjectsWallsHoldWhereverTheAgentHasGone() {
        PlayedHost host = claude();
        Path standards = machine.repository().resolve("engineering-standards");
        machine.sh("git init -q engineering-standards");

        for (Path cwd : List.of(machine.home(), standards)) {
            assertThat(host.verdict(
                            host.fire(PlayedHost.Moment.BEFORE, host.tool("file.write", standards + "/é.md"), cwd)))
                    .contains("protect-engineering-standards");
        }
    }

    @Test
    void theWallsHoldInNeighbouringWorktreesAndWhereGitRefuses() {
        PlayedHost host = claude();
        machine.sh("git worktree add -q ../linked");
        BiFunction<PlayedHost, String, String> write = (played, path) -> played.verdict(played.fire(
                PlayedHost.Moment.BEFORE,
                played.tool("file.write", path),
                machine.repository().resolve("src")));

        assertThat(write.apply(host, "../../linked/engineering-standards/a.md"))
                .contains("protect-engineering-standards");
        assertThat(write.apply(host, "../../linked/src/a.md")).isEqualTo("run");
        assertThat(write.apply(host.with("GIT_CONFIG_COUNT", "broken"), "../engineering-standards/a.md"))
                .contains("protect-engineering-standards");
    }

    @Test
    void cursorsTwoHooksAskAPersonOnce() {
        var cursor = PlayedHost.install(AgentHost.CURSOR, machine);
        PlayedHost.Tool tool = PlayedHost.named("MCP:github:merge", "number", "7");
        List<Cli> twins = List.of(
                cursor.fire(PlayedHost.Moment.BEFORE, tool, machine.repository()),
                cursor.fire(PlayedHost.Moment.BEFORE, tool, machine.repository()));
        await().until(() -> twins.stream()
                .allMatch(hook -> hook.process()
                        .descendants()
                        .anyMatch(child -> child.info().commandLine().orElse("").contains("?wait="))));

        assertThat(operator.pendingOf(coder.name()).get("tool").asText()).isEqualTo("github.merge");
        approve();

        assertThat(twins).extracting(cursor::verdict).containsExactly("run", "run");
    }

    @Test
    void aHostMayCallTheGateItself() {
        Http gate = coder.gate().with("Nodgate-Agent", coder.name());
        var call = Concurrently.begin(() -> gate.post("/v1/hooks/claude-code", """
                {"hook_event_name":"PreToolUse","tool_name":"mcp__db__drop","tool_input":{}}"""));

        approve();

        assertThat(call.join()
                        .json()
                        .at("/hookSpecificOutput/permissionDecision")
                        .asText())
                .isEqualTo("allow");
        assertThat(gate.post("/v1/hooks/gemini", "nonsense").text("decision")).isEqualTo("deny");
    }
}
