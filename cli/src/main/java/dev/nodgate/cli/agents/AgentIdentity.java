package dev.nodgate.cli.agents;

import com.google.common.collect.ImmutableMap;
import dev.nodgate.cli.stack.Host;
import dev.nodgate.events.AgentHost;
import dev.nodgate.policy.effects.Site;
import java.util.Map;
import java.util.Optional;

/** Names an agent as its hook does. */
public final class AgentIdentity {
    public static final String VARIABLE = "NODGATE_AGENT";
    public static final String SESSION_VARIABLE = "NODGATE_SESSION";

    /** What each host sets in its agent's shell. */
    private static final Map<String, AgentHost> MARKS = ImmutableMap.of(
            "CURSOR_AGENT", AgentHost.CURSOR,
            "CLAUDECODE", AgentHost.CLAUDE_CODE,
            "CODEX_THREAD_ID", AgentHost.CODEX,
            "CODEX_CI", AgentHost.CODEX,
            "GEMINI_CLI", AgentHost.GEMINI);

    private AgentIdentity() {}

    public static String name(String kind) {
        return variable(VARIABLE)
                .orElseGet(() -> AgentHost.agentName(
                        kind, variable("USER").orElse(System.getProperty("user.name")), Host.name()));
    }

    /** The kind of the agent from whose shell this command was run. */
    public static Optional<String> surroundingKind() {
        return MARKS.entrySet().stream()
                .filter(mark -> variable(mark.getKey()).isPresent())
                .map(mark -> mark.getValue().word())
                .findFirst();
    }

    public static String kindOf(String program) {
        String name = Site.nameOf(program);
        return switch (name) {
            case "claude" -> AgentHost.CLAUDE_CODE.word();
            case "cursor-agent" -> AgentHost.CURSOR.word();
            default -> name;
        };
    }

    public static Optional<String> variable(String name) {
        return Optional.ofNullable(System.getenv(name)).filter(value -> !value.isBlank());
    }
}
