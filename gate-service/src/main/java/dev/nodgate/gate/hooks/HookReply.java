package dev.nodgate.gate.hooks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import dev.nodgate.events.AgentHost;
import dev.nodgate.events.Worded;
import dev.nodgate.events.json.Wire;
import dev.nodgate.gate.asking.Ask;
import dev.nodgate.kit.http.Problem;
import org.jspecify.annotations.Nullable;

/**
 * The gate's reply to a hook. The script gets {@code nodgate VERB} on a line before the text, so that it can tell a
 * gate from anything else that answers.
 */
public record HookReply(Verb verb, String text) {
    enum Verb implements Worded {
        /** The text is for the host. */
        ANSWER,
        /** Wait for the action with this id, and send the call again. */
        WAIT,
        /** Send it again with the facts of this directory. */
        LOOK,
        /** Policy delays it: send it again with a longer timeout. */
        SLOW
    }

    private record ClaudeAnswer(
            @JsonProperty("hookSpecificOutput") ClaudeDecision output) {}

    @JsonNaming(PropertyNamingStrategies.LowerCamelCaseStrategy.class)
    private record ClaudeDecision(String hookEventName, String permissionDecision, String permissionDecisionReason) {}

    private record GeminiAnswer(String decision, String reason) {}

    private record CursorAnswer(
            String permission,
            @Nullable String userMessage,
            @Nullable String agentMessage) {}

    public String forScript() {
        return "nodgate " + verb.word() + "\n" + text;
    }

    /** Says nothing, so that the host's own prompts stay in place. */
    static HookReply silence(AgentHost host) {
        return new HookReply(Verb.ANSWER, host == AgentHost.GEMINI || host == AgentHost.CURSOR ? "{}" : "");
    }

    /** Claude Code need not ask again about what a person has approved. To Codex, "allow" is an error. */
    static HookReply pass(AgentHost host, @Nullable String approvedBy) {
        if (host == AgentHost.CURSOR) return json(new CursorAnswer("allow", null, null));
        return host == AgentHost.CLAUDE_CODE && approvedBy != null
                ? claude("allow", "Approved in Nodgate by " + approvedBy + ".")
                : silence(host);
    }

    static HookReply deny(AgentHost host, String cause) {
        String reason = "Nodgate: " + cause;
        return switch (host) {
            case CLAUDE_CODE, CODEX -> claude("deny", reason);
            case GEMINI -> json(new GeminiAnswer("deny", reason));
            case CURSOR -> json(new CursorAnswer("deny", reason, reason));
        };
    }

    /** A host lets a call through on an HTTP error, so an error must reach it as a denial. */
    public static HookReply after(Problem problem, AgentHost host, Origin origin) {
        if (problem.body().code().equals(Ask.TOO_SLOW)) return new HookReply(Verb.SLOW, "");
        // A script that is waiting tries again.
        if (origin.isWaiting() && problem.body().status() == 503) throw problem;
        return deny(
                origin.get("Cursor") == null ? host : AgentHost.CURSOR,
                "The call was not checked, so it must not run. "
                        + problem.body().detail());
    }

    private static HookReply claude(String decision, String reason) {
        return json(new ClaudeAnswer(new ClaudeDecision("PreToolUse", decision, reason)));
    }

    private static HookReply json(Object answer) {
        return new HookReply(Verb.ANSWER, new String(Wire.bytes(answer), UTF_8));
    }
}
