package dev.nodgate.cli.commands;

import static java.util.Objects.requireNonNullElse;

import dev.nodgate.api.Health;
import dev.nodgate.cli.Failure;
import dev.nodgate.cli.agents.AgentIdentity;
import dev.nodgate.cli.agents.Git;
import dev.nodgate.cli.hooks.HookScript;
import dev.nodgate.cli.hooks.HostHooks;
import dev.nodgate.cli.hooks.ManagedBundle;
import dev.nodgate.cli.hooks.SettingsFile;
import dev.nodgate.cli.stack.Host;
import dev.nodgate.events.AgentHost;
import dev.nodgate.events.Worded;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "hook", description = "Put a coding agent's every tool call before the gate.")
public final class HookCommands {
    static final class Place {
        @Option(
                names = "--dir",
                paramLabel = "PROJECT",
                description = "For one project. Default: the current worktree.")
        private @Nullable Path project;

        @Option(names = "--user", description = "For all of your projects.")
        private boolean user;

        Path settingsOf(AgentHost host) {
            if (user && project != null) throw Failure.wrongUse("give --dir or --user, not both");
            if (user) return userSettings(host);
            Path root = project != null
                    ? project.toAbsolutePath().normalize()
                    : Git.here().root();
            if (!Files.isDirectory(root)) throw Failure.wrongUse("there is no directory " + root);
            return root.resolve(HostHooks.settingsFile(host));
        }

        private static Path userSettings(AgentHost host) {
            Path usual = Host.userHome().resolve(HostHooks.settingsFile(host));
            Optional<Path> moved = switch (host) {
                case CLAUDE_CODE -> AgentIdentity.variable("CLAUDE_CONFIG_DIR").map(Path::of);
                case CODEX -> AgentIdentity.variable("CODEX_HOME").map(Path::of);
                case GEMINI -> AgentIdentity.variable("GEMINI_CLI_HOME").map(home -> Path.of(home, ".gemini"));
                case CURSOR -> Optional.empty();
            };
            return moved.map(directory -> directory.resolve(usual.getFileName()))
                    .orElse(usual);
        }
    }

    @Command(description = "Install the hook. Other settings stay, and no token goes in the project.")
    int install(
            @Parameters(paramLabel = "HOST", description = "claude-code, codex, gemini or cursor.") String name,
            @Mixin Place place,
            @Option(
                            names = "--managed",
                            paramLabel = "OUT",
                            description = "Write a bundle for a whole team's machines instead.")
                    @Nullable
                    Path bundle,
            @Option(
                            names = "--at",
                            paramLabel = "DIR",
                            description = "Where that bundle will be on those machines. Default: OUT.")
                    @Nullable
                    Path at,
            @Mixin DataOption data)
            throws IOException {
        AgentHost host = host(name);
        if (bundle == null ? at != null : place.user || place.project != null) {
            throw Failure.wrongUse("give one of --dir, --user and --managed; --at goes with --managed");
        }
        if (bundle != null) {
            Path instructions = new ManagedBundle(
                            host,
                            bundle,
                            requireNonNullElse(at, bundle).toAbsolutePath().normalize())
                    .write();
            System.out.println("Wrote the bundle. " + instructions + " says how to roll it out.");
            return 0;
        }
        Path file = place.settingsOf(host);
        var settings = new SettingsFile(file);

        Path script = HookScript.writeTo(HookScript.usersDirectory());
        Path gate = data.gateFileForHook();
        settings.install(new HostHooks(host, script, gate));
        System.out.println("The hook is in " + file + ". " + nextStep(host));
        if (!Files.exists(gate) || !Health.of(DataOption.gateIn(gate).url()).isUp()) {
            System.err.println("Warning: no gate answers, and until one does the hook denies every call."
                    + " To start one here, run \"nodgate up" + data.asTyped() + "\".");
        }
        if (settings.disablesHooks())
            throw new Failure("that file also switches hooks off, so nothing is gated until you change that");
        return 0;
    }

    @Command(description = "Take the hook out again.")
    void uninstall(@Parameters(paramLabel = "HOST") String name, @Mixin Place place, @Mixin DataOption unused)
            throws IOException {
        Path file = place.settingsOf(host(name));
        System.out.println(
                new SettingsFile(file).uninstall()
                        ? "The hook is out of " + file + "."
                        : "There is no hook in " + file + ".");
    }

    private static AgentHost host(String name) {
        return Worded.find(AgentHost.class, name)
                .orElseThrow(() -> Failure.wrongUse("HOST must be one of: " + Worded.choices(AgentHost.class)));
    }

    private static String nextStep(AgentHost host) {
        return switch (host) {
            case CODEX -> "Codex skips it until you trust it: run /hooks there.";
            case GEMINI -> "Restart Gemini CLI. It runs a project's hooks only in a folder that you trust.";
            case CLAUDE_CODE, CURSOR -> "It holds from the agent's next start.";
        };
    }
}
