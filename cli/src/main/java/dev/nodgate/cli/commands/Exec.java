package dev.nodgate.cli.commands;

import dev.nodgate.cli.Endpoint;
import dev.nodgate.cli.Failure;
import dev.nodgate.cli.agents.AgentIdentity;
import dev.nodgate.cli.agents.Child;
import dev.nodgate.cli.agents.Git;
import dev.nodgate.cli.stack.Host;
import dev.nodgate.client.Gate;
import dev.nodgate.client.GateException;
import dev.nodgate.client.ToolCall;
import dev.nodgate.policy.shell.ShellWords;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "exec",
        description =
                "Run one command only if the gate lets it. Exits with the command's status, or 1 if it was refused.")
public final class Exec implements Callable<Integer> {
    private static final class CommandFailed extends Exception {
        private final int status;

        CommandFailed(int status) {
            this.status = status;
        }
    }

    @Parameters(paramLabel = "COMMAND", arity = "1..*", description = "The command and its arguments, after --.")
    private List<String> command = new ArrayList<>();

    @Option(names = "--run", paramLabel = "NAME", description = "The job that it belongs to, for budgets.")
    private @Nullable String run;

    @Option(
            names = "--require-approval",
            description = "Run it only if a person approves this call: fail if the gate allows it without asking.")
    private boolean requireApproval;

    private boolean wentToPeople;

    @Mixin
    private final ProseOptions prose = new ProseOptions();

    @Mixin
    private final DataOption data = new DataOption();

    @Override
    public Integer call() {
        var child = new Child(command);
        Endpoint endpoint = data.agentsGate();
        Gate gate = Gate.at(endpoint.url(), endpoint.token()).onPending(answer -> {
            wentToPeople = true;
            System.err.printf(
                    "nodgate: waiting for a person to approve %s (until %s)%n", answer.id(), answer.expiresAt());
        });
        return Child.interruptedBySignal(() -> {
            try {
                gate.run(toolCall(), () -> {
                    if (requireApproval && !wentToPeople) {
                        throw new Failure("not run. Nobody was asked, and --require-approval needs a person's yes."
                                + " Apply a policy that gives this agent's shell calls the tier approve.");
                    }
                    int status = child.run();
                    if (status != 0) throw new CommandFailed(status);
                });
                return 0;
            } catch (CommandFailed e) {
                return e.status;
            } catch (GateException e) {
                throw new Failure("not run. " + e.getMessage() + endpoint.adviceOn(e));
            } finally {
                stopHttpClients();
            }
        });
    }

    /** JDK 17 cannot close one, and would wait 300 ms at exit for its thread. */
    private static void stopHttpClients() {
        Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().endsWith("-SelectorManager"))
                .forEach(Thread::interrupt);
    }

    private static Map<String, String> context() {
        Git git = Git.here();
        var context = new LinkedHashMap<String, String>();
        context.put("worktree", git.root().toString());
        context.put("cwd", git.directory().toString());
        git.branch().ifPresent(branch -> context.put("branch", branch));
        context.put("home", Host.userHome().toString());
        return context;
    }

    private ToolCall toolCall() {
        ToolCall call = ToolCall.of(AgentIdentity.name("exec"), "shell", Map.of("command", ShellWords.join(command)))
                .context(context());
        call = AgentIdentity.variable(AgentIdentity.SESSION_VARIABLE)
                .map(call::session)
                .orElse(call);
        for (var field : prose.given().entrySet()) {
            call = switch (field.getKey()) {
                case REASON -> call.reason(field.getValue());
                case EVIDENCE -> call.evidence(field.getValue());
                case TARGET -> call.target(field.getValue());
                case PREVIEW -> call.preview(field.getValue());
                case ROLLBACK -> call.rollback(field.getValue());
            };
        }
        return run == null ? call : call.run(run);
    }
}
