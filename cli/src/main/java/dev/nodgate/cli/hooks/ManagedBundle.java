package dev.nodgate.cli.hooks;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.nodgate.events.AgentHost;
import dev.nodgate.events.json.Wire;
import dev.nodgate.policy.effects.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The files that roll a host's hook out to a team. They need no Java, and hold no token. */
public record ManagedBundle(AgentHost host, Path out, Path installedAt) {
    private static final String README = """
            Nodgate's hook for %s. On each machine, as root:

            1. Copy this directory to %s. Only root may write to it.
            2. Create agent.env in it, readable by developers, with these two lines:
                 NODGATE_URL=https://your-gate
                 NODGATE_TOKEN=the agent token
               Without that file, the hook reads the two variables from each developer's environment.
            3. Merge %s into %s.
               The file and its directories must belong to root, and be writable by root alone.

            The hook needs sh, curl and git. Each developer appears as %1$s-USER@MACHINE.
            """;

    /** Returns the instructions. */
    public Path write() throws IOException {
        var hooks =
                new HostHooks(host, installedAt.resolve(HookScript.writeTo(out).getFileName()), null);
        String system = switch (host) {
            case CLAUDE_CODE -> "/etc/claude-code/managed-settings.json";
            case CODEX -> "/etc/codex/requirements.toml";
            case GEMINI -> "/etc/gemini-cli/settings.json";
            case CURSOR -> "/etc/cursor/hooks.json";
        };
        Path settings = out.resolve(Site.nameOf(system));
        if (host == AgentHost.CODEX) Files.writeString(settings, codexRequirements(hooks));
        else new SettingsFile(settings).install(hooks);
        if (host == AgentHost.GEMINI)
            new SettingsFile(settings)
                    .put("hooksConfig", Wire.mapper().createObjectNode().put("enabled", true));
        return Files.writeString(
                out.resolve("README-" + host.word() + ".txt"),
                README.formatted(host.word(), installedAt, settings.getFileName(), system));
    }

    /** A JSON string is also a TOML string. */
    private String codexRequirements(HostHooks hooks) {
        var toml = new StringBuilder("[features]\nhooks = true\n\n[hooks]\nmanaged_dir = "
                + TextNode.valueOf(installedAt.toString()) + "\n");
        for (String event : hooks.events()) {
            toml.append("\n[[hooks.%s]]\n[[hooks.%1$s.hooks]]\n".formatted(event));
            hooks.handler(event)
                    .properties()
                    .forEach(field -> toml.append(field.getKey())
                            .append(" = ")
                            .append(field.getValue())
                            .append('\n'));
        }
        return toml.toString();
    }
}
