package dev.nodgate.gate.hooks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Strings;
import com.google.common.collect.Iterables;
import dev.nodgate.events.ActionEvent;
import dev.nodgate.events.AgentHost;
import dev.nodgate.events.json.Json;
import dev.nodgate.kit.http.Problem;
import dev.nodgate.policy.call.Body;
import dev.nodgate.policy.call.StrictJson;
import dev.nodgate.policy.effects.Site;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a host sent. */
record HookEvent(AgentHost host, Stage stage, Body body) {
    private static final Pattern FAILED_EXIT = Pattern.compile("(?m)^Exit Code: -?[1-9]|\"exitCode\": ?-?[1-9]");

    enum Stage {
        BEFORE,
        AFTER,
        FAILED,
        START,
        END
    }

    static HookEvent of(AgentHost addressed, Body body) {
        Stage stage = switch (body.requiredName("hook_event_name").toLowerCase(Locale.ROOT)) {
            case "pretooluse", "beforetool", "beforeshellexecution", "beforemcpexecution" -> Stage.BEFORE;
            case "posttooluse", "aftertool" -> Stage.AFTER;
            case "posttoolusefailure" -> Stage.FAILED;
            case "sessionstart" -> Stage.START;
            case "sessionend" -> Stage.END;
            default -> throw Problem.invalid("\"hook_event_name\" is not an event that Nodgate handles.");
        };
        // Cursor runs Claude Code's hooks too, with its own input.
        return new HookEvent(body.has("cursor_version") ? AgentHost.CURSOR : addressed, stage, body);
    }

    @Nullable
    String session() {
        return body.name(body.has("conversation_id") ? "conversation_id" : "session_id");
    }

    /** Gemini gives none. */
    @Nullable
    String callId() {
        return body.text("tool_use_id");
    }

    String tool() {
        return isBareCommand() ? "Shell" : body.requiredName("tool_name");
    }

    Json.Obj input() {
        if (isBareCommand()) return new Json.Obj(Map.of("command", new Json.Str(body.requiredText("command"))));
        Json input = body.value("tool_input");
        if (input instanceof Json.Str text && host == AgentHost.CURSOR)
            input = StrictJson.STANDARD.parse(text.value().getBytes(UTF_8));
        if (input instanceof Json.Obj object) return object;
        return input == null ? Json.Obj.EMPTY : new Json.Obj(Map.of("input", input));
    }

    private boolean isBareCommand() {
        return !body.has("tool_name") && body.has("command");
    }

    /** Where the tool will run, if the host says. */
    @Nullable
    String directory() {
        String cwd = Strings.emptyToNull(body.text("cwd"));
        if (cwd == null) cwd = Iterables.getFirst(body.texts("workspace_roots"), null);
        if (stage != Stage.BEFORE || !HostTools.isShell(tool())) return cwd;
        var input = new Body(input());
        for (String field : List.of("dir_path", "directory", "working_directory", "workdir", "cwd")) {
            String given = Strings.emptyToNull(input.text(field));
            if (given != null) return Site.join(requireNonNullElse(cwd, "."), given);
        }
        return cwd;
    }

    ActionEvent.Result result() {
        Body response = new Body(body.value("tool_response") instanceof Json.Obj object ? object : Json.Obj.EMPTY);
        boolean exitedBadly = HostTools.isShell(tool())
                && Stream.of(response.value("llmContent"), body.value("tool_output"))
                        .anyMatch(output -> output instanceof Json.Str text
                                && FAILED_EXIT.matcher(text.value()).find());
        return stage == Stage.FAILED || response.has("error") || exitedBadly
                ? ActionEvent.Result.FAILED
                : ActionEvent.Result.SUCCEEDED;
    }
}
