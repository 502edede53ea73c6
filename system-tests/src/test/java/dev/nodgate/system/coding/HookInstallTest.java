package dev.nodgate.system.coding;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nodgate.cli.stack.Host;
import dev.nodgate.events.AgentHost;
import dev.nodgate.events.json.Wire;
import dev.nodgate.policy.shell.ShellWords;
import dev.nodgate.system.support.SystemTest;
import dev.nodgate.system.support.Workstation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class HookInstallTest extends SystemTest {
    private final Workstation machine = Workstation.of(nodgate, coder);

    @Test
    void installingKeepsOtherSettingsAndCanBeRepeatedAndUndone() throws IOException {
        Path settings =
                Files.createDirectory(machine.repository().resolve(".gemini")).resolve("settings.json");
        String own = "\uFEFF{\r\n\t// mine\r\n\t\"theme\": \"dark\", \"ratio\": 1.50\r\n}\r\n";
        Files.writeString(settings, own);

        PlayedHost.install(AgentHost.GEMINI, machine);
        String once = Files.readString(settings);
        PlayedHost.install(AgentHost.GEMINI, machine);

        assertThat(settings)
                .hasContent(once)
                .content()
                .contains("// mine", "BeforeTool")
                .doesNotContain(nodgate.data().gate().token());
        assertThat(machine.nodgate("hook", "uninstall", "gemini").finish().status())
                .isZero();
        assertThat(Files.readString(settings)).isEqualTo(own);
        Files.writeString(settings, "{\"theme\": ");
        assertThat(machine.nodgate("hook", "install", "gemini").finish().output())
                .contains("left as it is", "line 1");
    }

    @Test
    void otherHooksSurvive() throws IOException {
        Path settings = Files.createDirectory(machine.home().resolve(".claude")).resolve("settings.json");
        String own =
                "{\"hooks\":{\"Stop\":[],\"PreToolUse\":[{\"matcher\":\"Bash\",\"hooks\":[{\"type\":\"command\",\"command\":\"lint\"}]}]}}";
        Files.writeString(settings, own);

        machine.nodgate("hook", "install", "claude-code", "--user").finish();
        assertThat(Wire.mapper().readTree(settings.toFile()).at("/hooks/PreToolUse"))
                .hasSize(2);
        machine.nodgate("hook", "uninstall", "claude-code", "--user").finish();

        assertThat(Wire.mapper().readTree(settings.toFile()))
                .isEqualTo(Wire.mapper().readTree(own));
    }

    @Test
    void aManagedBundleNamesEachDeveloperAndIgnoresTheirOwnGate() throws IOException {
        Path bundle = machine.home().resolve("bundle");
        String user = UUID.randomUUID().toString();
        assertThat(machine.nodgate("hook", "install", "claude-code", "--managed", bundle.toString())
                        .finish()
                        .status())
                .isZero();
        assertThat(machine.start("grep", "-r", "nga_", bundle.toString())
                        .finish()
                        .status())
                .isOne();
        Files.writeString(
                bundle.resolve("agent.env"),
                "\uFEFF" + Files.readString(nodgate.data().agentEnv()).replace("\n", "\r\n"));
        var host = new PlayedHost(AgentHost.CLAUDE_CODE, machine, bundle.resolve("managed-settings.json"), "s")
                .with("NODGATE_AGENT", "")
                .with("USER", user)
                .with("NODGATE_TOKEN", "wrong");

        assertThat(host.verdict(host.shell("ls"))).isEqualTo("run");
        assertThat(host.verdict(host.shell("rm " + ShellWords.quote(bundle + "/hook.sh"))))
                .contains("protect-nodgate", "claude-code-" + user + "@" + Host.name());
    }

    @Test
    void aKeyWithoutAUrlIsUsedAtTheHooksGate() {
        String key = operator.send("POST", "/keys", "{'agents':['" + agent.name() + "']}")
                .text("token");
        nodgate.awaitAuthority();
        PlayedHost host = PlayedHost.install(AgentHost.CLAUDE_CODE, machine)
                .with("NODGATE_URL", "")
                .with("NODGATE_TOKEN", key);

        // The shared token would speak for this agent, and the key does not.
        assertThat(host.verdict(host.shell("ls"))).startsWith("stop").contains("may speak only for");
        assertThat(host.machine().nodgate("exec", "--", "true").finish().output())
                .contains("may speak only for");
    }
}
