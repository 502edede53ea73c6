package dev.nodgate.cli.mcp.drafting;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import com.google.common.base.Utf8;
import dev.nodgate.events.Tier;
import dev.nodgate.events.json.Wire;
import dev.nodgate.policy.call.Body;
import java.util.List;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** A policy for a person to review. What the server wrote stays inside quotes and comments. */
public final class PolicyDraft {
    private static final int MAX_DESCRIPTION = 110;

    /** Everything that YAML could take for a line break, or refuses to hold. */
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{C}\\p{Z}]+");

    private static final String HEAD = """
            # A draft. "auto" only repeats the server's own claim that a tool is read-only,
            # and reading can leak. Check each line, then run: nodgate policy apply FILE
            name: mcp-%s
            tools:
            """;

    private PolicyDraft() {}

    public static String of(String server, List<ToolList.Tool> tools) {
        var byName = new TreeMap<String, ToolList.Tool>();
        // Of two tools with one name, the stricter counts.
        tools.forEach(tool ->
                byName.merge(server + "." + tool.name(), tool, (one, other) -> one.markedReadOnly() ? other : one));
        var draft = new StringBuilder(HEAD.formatted(server));
        byName.forEach((name, tool) -> {
            if (isNameable(name)) {
                if (!tool.description().isBlank()) draft.append(comment(tool.description()));
                Tier tier = tool.markedReadOnly() ? Tier.AUTO : Tier.APPROVE;
                draft.append("  %s: %s\n".formatted(new String(Wire.bytes(name), UTF_8), tier.word()));
            } else {
                draft.append(comment("Left out, since a policy cannot name it alone: " + name));
            }
        });
        return draft.toString();
    }

    /** A star would be a wildcard, and cover other tools. */
    private static boolean isNameable(String name) {
        return !name.contains("*") && oneLine(name).equals(name) && Utf8.encodedLength(name) <= Body.MAX_NAME_BYTES;
    }

    private static String comment(String text) {
        return "  # " + oneLine(Ascii.truncate(oneLine(text), MAX_DESCRIPTION, "…")) + "\n";
    }

    private static String oneLine(String text) {
        return UNPRINTABLE.matcher(text).replaceAll(" ").strip();
    }
}
