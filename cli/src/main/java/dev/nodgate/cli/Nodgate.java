package dev.nodgate.cli;

import dev.nodgate.cli.audit.AuditCommands;
import dev.nodgate.cli.commands.Approvals;
import dev.nodgate.cli.commands.Classify;
import dev.nodgate.cli.commands.Completion;
import dev.nodgate.cli.commands.Decide;
import dev.nodgate.cli.commands.Down;
import dev.nodgate.cli.commands.Exec;
import dev.nodgate.cli.commands.FreezeCommand;
import dev.nodgate.cli.commands.GrantCommands;
import dev.nodgate.cli.commands.HookCommands;
import dev.nodgate.cli.commands.KeyCommands;
import dev.nodgate.cli.commands.Login;
import dev.nodgate.cli.commands.Mcp;
import dev.nodgate.cli.commands.PlanCommands;
import dev.nodgate.cli.commands.PolicyCommands;
import dev.nodgate.cli.commands.Provision;
import dev.nodgate.cli.commands.Run;
import dev.nodgate.cli.commands.Selftest;
import dev.nodgate.cli.commands.ShowStatus;
import dev.nodgate.cli.commands.Up;
import dev.nodgate.events.VisibleText;
import dev.nodgate.evidence.BadEvidence;
import java.util.List;
import java.util.Set;
import picocli.CommandLine;
import picocli.CommandLine.Command;

@Command(
        name = "nodgate",
        description = "The approval gate for AI agents.",
        mixinStandardHelpOptions = true,
        scope = CommandLine.ScopeType.INHERIT,
        versionProvider = Nodgate.class)
public final class Nodgate implements CommandLine.IVersionProvider {
    private static final List<Class<?>> COMMANDS = List.of(
            Up.class,
            Down.class,
            ShowStatus.class,
            Classify.class,
            PolicyCommands.class,
            Login.class,
            Login.Logout.class,
            Approvals.class,
            Decide.Approve.class,
            Decide.Deny.class,
            FreezeCommand.class,
            FreezeCommand.Lift.class,
            GrantCommands.class,
            KeyCommands.class,
            Exec.class,
            Run.class,
            PlanCommands.class,
            HookCommands.class,
            Mcp.class,
            AuditCommands.class,
            Selftest.class,
            Provision.class,
            Completion.class,
            CommandLine.HelpCommand.class);

    public static void main(String[] arguments) {
        System.setProperty("org.slf4j.simpleLogger.defaultLogLevel", "off");
        var commands = new CommandLine(new Nodgate());
        neededFor(arguments).forEach(commands::addSubcommand);
        commands
                // In "exec -- curl -d @body" the @ is curl's.
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExecutionExceptionHandler((failure, command, parsed) -> explain(failure));
        commands.getSubcommands()
                .forEach((name, command) ->
                        command.setStopAtPositional(Set.of("exec", "run").contains(name)));
        System.exit(commands.execute(arguments));
    }

    /** Reading the options of every command takes longer than most commands do. */
    private static List<Class<?>> neededFor(String[] arguments) {
        String asked = arguments.length == 0 ? "" : arguments[0];
        if (Set.of("help", "completion").contains(asked)) return COMMANDS;
        List<Class<?>> named = COMMANDS.stream()
                .filter(type -> type.getAnnotation(Command.class).name().equals(asked))
                .toList();
        return named.isEmpty() ? COMMANDS : named;
    }

    private static int explain(Exception failure) {
        String message = failure instanceof Failure || failure instanceof BadEvidence
                ? String.valueOf(failure.getMessage())
                : failure.toString();
        System.err.println("nodgate: " + VisibleText.of(message));
        return failure instanceof Failure expected ? expected.exitStatus() : Failure.NEGATIVE;
    }

    @Override
    public String[] getVersion() {
        return new String[] {"nodgate " + version()};
    }

    public static String version() {
        return String.valueOf(Nodgate.class.getPackage().getImplementationVersion());
    }
}
