package dev.nodgate.gate.hooks;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Maps;
import dev.nodgate.events.json.Json;
import dev.nodgate.policy.call.Body;
import dev.nodgate.policy.call.Prose;
import dev.nodgate.policy.condition.CallEffects;
import dev.nodgate.policy.effects.Patches;
import dev.nodgate.policy.shell.ShellWords;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Maps a host's tools onto Nodgate's. Everything that the tool was given stays in the parameters. */
final class HostTools {
    private static final Set<String> SHELLS =
            Set.of("Bash", "PowerShell", "Monitor", "Shell", "BackgroundShell", "run_shell_command", "shell");
    private static final Set<String> WRITERS =
            Set.of("Write", "Edit", "MultiEdit", "NotebookEdit", "StrReplace", "Delete", "write_file", "replace");
    private static final Set<String> READERS = Set.of("Read", "NotebookRead", "read_file", "view_image");
    private static final List<String> PATH_FIELDS =
            List.of("file_path", "notebook_path", "absolute_path", "target_file", "path");
    private static final Pattern MCP = Pattern.compile("mcp__(.+?)__(.+)|MCP:(?:([^:]+):)?(.+)");

    record Mapped(String tool, Json.Obj params, Map<Prose, String> prose) {}

    private HostTools() {}

    static boolean isShell(String tool) {
        return SHELLS.contains(tool);
    }

    static Mapped map(HookEvent event) {
        String tool = event.tool();
        Json.Obj input = event.input();
        Optional<String> mcp = mcpName(event);
        if (mcp.isPresent()) return new Mapped(Body.checkName("tool_name", mcp.get()), input, Map.of());
        if (isShell(tool) && !(tool.equals("Monitor") && !input.members().containsKey("command"))) return shell(input);
        if (tool.equals("apply_patch")) return patch(input);
        if (WRITERS.contains(tool)) return file(CallEffects.FILE_WRITE, pathsIn(input), input);
        if (READERS.contains(tool)) return file(CallEffects.FILE_READ, pathsIn(input), input);
        return new Mapped(tool, input, Map.of());
    }

    private static Optional<String> mcpName(HookEvent event) {
        Body body = event.body();
        if (body.value("mcp_context") instanceof Json.Obj context) {
            return Optional.of(
                    new Body(context).requiredName("server_name") + "." + new Body(context).requiredName("tool_name"));
        }
        Matcher name = MCP.matcher(event.tool());
        String server = requireNonNullElse(body.name("mcp_server_name"), "mcp");
        if (!name.matches()) {
            return body.requiredName("hook_event_name").equalsIgnoreCase("beforeMCPExecution")
                    ? Optional.of(server + "." + event.tool())
                    : Optional.empty();
        }
        return Optional.of(
                name.group(1) != null
                        ? name.group(1) + "." + name.group(2)
                        : requireNonNullElse(name.group(3), server) + "." + name.group(4));
    }

    private static Mapped shell(Json.Obj input) {
        var params = new LinkedHashMap<>(input.members());
        if (params.get("command") instanceof Json.Arr words && !words.items().isEmpty()) {
            params.put("command", new Json.Str(ShellWords.join(new Body(input).texts("command"))));
        }
        Map<Prose, String> prose = params.remove("description") instanceof Json.Str reason
                ? Map.of(Prose.REASON, reason.value())
                : Map.of();
        return new Mapped(CallEffects.SHELL, new Json.Obj(params), prose);
    }

    private static Mapped patch(Json.Obj input) {
        var params = new LinkedHashMap<>(input.members());
        // Under its own name it would be masked as a shell command.
        Json patch = params.remove(params.containsKey("command") ? "command" : "input");
        if (patch != null) params.put("patch", patch);
        return file(
                CallEffects.FILE_WRITE,
                patch instanceof Json.Str text ? Patches.ofCodex(text.value()) : List.of(),
                new Json.Obj(params));
    }

    private static List<String> pathsIn(Json.Obj input) {
        return PATH_FIELDS.stream()
                .map(new Body(input)::text)
                .filter(Objects::nonNull)
                .distinct()
                .toList();
    }

    private static Mapped file(String tool, List<String> paths, Json.Obj input) {
        var params = new LinkedHashMap<String, Json>();
        if (!paths.isEmpty()) params.put("path", new Json.Str(paths.get(0)));
        if (paths.size() > 1)
            params.put(
                    "paths",
                    new Json.Arr(paths.stream().<Json>map(Json.Str::new).toList()));
        Maps.filterKeys(input.members(), field -> !PATH_FIELDS.contains(field)).forEach(params::putIfAbsent);
        return new Mapped(tool, new Json.Obj(params), Map.of());
    }
}
