package dev.nodgate.system.coding;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.CaseFormat;
import dev.nodgate.cli.hooks.HostHooks;
import dev.nodgate.events.AgentHost;
import dev.nodgate.events.json.Wire;
import dev.nodgate.system.support.Cli;
import dev.nodgate.system.support.Workstation;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Plays a coding agent's host by its published contract: reads its settings, runs the hook and reads the verdict. */
record PlayedHost(AgentHost host, Workstation machine, Path settings, String session) {
    enum Moment {
        BEFORE("PreToolUse", "BeforeTool"),
        AFTER("PostToolUse", "AfterTool"),
        START("SessionStart", "SessionStart"),
        END("SessionEnd", "SessionEnd");

        private final String usual;
        private final String inGemini;

        Moment(String usual, String inGemini) {
            this.usual = usual;
            this.inGemini = inGemini;
        }
    }

    record Tool(String name, Map<String, String> input, String id) {}

    static PlayedHost install(AgentHost host, Workstation machine) {
        Cli.Result result = machine.nodgate("hook", "install", host.word()).finish();
        assertThat(result.status()).as(result.output()).isZero();
        return new PlayedHost(
                host,
                machine,
                machine.repository().resolve(HostHooks.settingsFile(host)),
                UUID.randomUUID().toString());
    }

    PlayedHost with(String variable, String value) {
        return new PlayedHost(host, machine.with(variable, value), settings, session);
    }

    /** The host's own form of one of Nodgate's three tools. Codex reads through its shell. */
    Tool tool(String name, String argument) {
        boolean writes = name.equals("file.write");
        if (host == AgentHost.CODEX && writes) {
            return named(
                    "apply_patch",
                    "command",
                    "*** Begin Patch\n*** Add File: /tmp/new\n+a\n*** Update File: " + argument
                            + "\n@@\n*** End Patch");
        }
        if (name.equals("shell") || host == AgentHost.CODEX) {
            String shell = host == AgentHost.GEMINI ? "run_shell_command" : host == AgentHost.CURSOR ? "Shell" : "Bash";
            return named(shell, "command", name.equals("shell") ? argument : "cat " + argument);
        }
        return named(
                host == AgentHost.GEMINI ? (writes ? "write_file" : "read_file") : writes ? "Write" : "Read",
                "file_path",
                argument);
    }

    static Tool named(String name, String field, String value) {
        return new Tool(name, Map.of(field, value), UUID.randomUUID().toString());
    }

    Cli shell(String command) {
        return fire(Moment.BEFORE, tool("shell", command), machine.repository());
    }

    Cli fire(Moment moment, Tool tool, Path cwd) {
        String event = host == AgentHost.GEMINI
                ? moment.inGemini
                : host == AgentHost.CURSOR
                        ? CaseFormat.UPPER_CAMEL.to(CaseFormat.LOWER_CAMEL, moment.usual)
                        : moment.usual;
        ObjectNode input =
                Wire.mapper().createObjectNode().put("hook_event_name", event).put("cwd", cwd.toString());
        input.put(host == AgentHost.CURSOR ? "conversation_id" : "session_id", session);
        if (host == AgentHost.CURSOR) input.put("cursor_version", "2.0");
        if (tool != null)
            input.put("tool_name", tool.name()).set("tool_input", Wire.mapper().valueToTree(tool.input()));
        if (tool != null && host != AgentHost.GEMINI) input.put("tool_use_id", tool.id());
        try {
            String command = Wire.mapper()
                    .readTree(settings.toFile())
                    .path("hooks")
                    .path(event)
                    .findValue("command")
                    .asText();
            Cli hook = machine.start("sh", "-c", "exec " + command);
            try (OutputStream in = hook.process().getOutputStream()) {
                in.write(Wire.bytes(input));
            } catch (IOException e) {
                // A hook that gives up at once does not read its input.
            }
            return hook;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** What the host would do: "run", "run unprompted", or "stop" and the reason. As hosts do, it fails open. */
    String verdict(Cli hook) {
        Cli.Result result = hook.finish();
        if (result.status() == 2 && !result.output().isBlank())
            return "stop " + result.output().strip();
        if (result.status() != 0 || !result.output().startsWith("{")) return host == AgentHost.CURSOR ? "stop" : "run";
        JsonNode answer = Wire.read(result.output().getBytes(UTF_8), JsonNode.class);
        List<String> fields = switch (host) {
            case CLAUDE_CODE, CODEX ->
                List.of("/hookSpecificOutput/permissionDecision", "/hookSpecificOutput/permissionDecisionReason");
            case GEMINI -> List.of("/decision", "/reason");
            case CURSOR -> List.of("/permission", "/agent_message");
        };
        String decision = answer.at(fields.get(0)).asText();
        if (decision.equals("deny")) return "stop " + answer.at(fields.get(1)).asText();
        return decision.equals("allow") && host != AgentHost.CURSOR ? "run unprompted" : "run";
    }
}
