package dev.nodgate.cli.hooks;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nodgate.events.AgentHost;
import dev.nodgate.events.json.Wire;
import dev.nodgate.policy.shell.ShellWords;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The entries that make one host run the hook. */
public record HostHooks(
        AgentHost host, Path script, @Nullable Path credentials) {
    /** By this, an entry is known to be Nodgate's. Claude Code shows the model the whole command, so it names no cause. */
    private static final String MARK = "nodgate-hook";

    /** One plain command, because hosts use various shells and Cursor appends its input. Falling through denies. */
    private static final String LAUNCH = "command . \"$0\"; echo " + MARK + ": denied >&2; exit 2";

    private static final int GATE_SECONDS = 660;
    /** The most that Codex allows at a session's end. */
    private static final int END_SECONDS = 3;

    private static final int NOTE_SECONDS = 10;

    /** The first is the one that gates. */
    List<String> events() {
        return switch (host) {
            case CLAUDE_CODE ->
                List.of("PreToolUse", "PostToolUse", "PostToolUseFailure", "SessionStart", "SessionEnd");
            case CODEX -> List.of("PreToolUse", "PostToolUse", "SessionStart", "SessionEnd");
            case GEMINI -> List.of("BeforeTool", "AfterTool", "SessionStart", "SessionEnd");
            case CURSOR -> List.of("preToolUse", "postToolUse", "postToolUseFailure", "sessionStart", "sessionEnd");
        };
    }

    public static String settingsFile(AgentHost host) {
        return switch (host) {
            case CLAUDE_CODE -> ".claude/settings.json";
            case CODEX -> ".codex/hooks.json";
            case GEMINI -> ".gemini/settings.json";
            case CURSOR -> ".cursor/hooks.json";
        };
    }

    ObjectNode handler(String event) {
        boolean gates = event.equals(events().get(0));
        var words = new ArrayList<>(
                List.of("/bin/sh", "-c", LAUNCH, script.toString(), host.word(), gates ? "gate" : "note"));
        if (credentials != null) words.add(credentials.toString());
        int seconds = gates ? GATE_SECONDS : event.endsWith("End") ? END_SECONDS : NOTE_SECONDS;
        ObjectNode handler = Wire.mapper().createObjectNode();
        if (host != AgentHost.CURSOR) handler.put("type", "command");
        if (host == AgentHost.GEMINI) handler.put("name", "nodgate");
        handler.put("command", ShellWords.join(words))
                .put("timeout", host == AgentHost.GEMINI ? seconds * 1000 : seconds);
        if (gates && host == AgentHost.CLAUDE_CODE) handler.put("onFailure", "block");
        if (gates && host == AgentHost.CURSOR) handler.put("failClosed", true);
        return handler;
    }

    void addTo(ObjectNode hooks) {
        removeFrom(hooks);
        for (String event : events()) {
            ArrayNode entries = hooks.withArrayProperty(event);
            if (host == AgentHost.CURSOR) {
                entries.add(handler(event));
            } else {
                ObjectNode group = entries.addObject();
                if (event.contains("Tool")) group.put("matcher", "*");
                group.putArray("hooks").add(handler(event));
            }
        }
    }

    /** It leaves no empty list behind that it has emptied itself. */
    static void removeFrom(JsonNode parent) {
        for (Iterator<JsonNode> children = parent.elements(); children.hasNext(); ) {
            JsonNode child = children.next();
            JsonNode list = child.isArray() ? child : child.path("hooks");
            boolean hadEntries = !list.isEmpty();
            removeFrom(list);
            if (child.path("command").asText().contains(MARK) || (hadEntries && list.isEmpty())) children.remove();
        }
    }
}
