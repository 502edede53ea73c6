package dev.nodgate.cli.commands;

import com.google.common.base.Strings;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.nodgate.cli.Endpoint;
import dev.nodgate.cli.Failure;
import dev.nodgate.cli.OperatorClient;
import dev.nodgate.cli.ShellWords;
import dev.nodgate.cli.stack.Host;
import dev.nodgate.client.Gate;
import dev.nodgate.client.GateException;
import dev.nodgate.client.ToolCall;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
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
    private static final int CANNOT_RUN = 127;

    /** Where the nodgate script keeps a locale that it had to override for this JVM. */
    private static final String USERS_LOCALE = "NODGATE_USERS_LC_ALL";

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

    @Mixin
    private final ProseOptions prose = new ProseOptions();

    @Mixin
    private final DataOption data = new DataOption();

    @Override
    public Integer call() {
        // Java has already put this character in place of each byte that it could not decode.
        if (command.stream().anyMatch(word -> word.contains("\uFFFD"))) {
            throw Failure.wrongUse("the command is not valid UTF-8, so it could not be run exactly as given");
        }
        Endpoint endpoint = data.gate();
        Gate gate = Gate.at(endpoint.url(), endpoint.token())
                .onPending(answer -> System.err.printf(
                        "nodgate: waiting for a person to approve %s (until %s)%n", answer.id(), answer.expiresAt()));
        CountDownLatch finished = interruptOnSignal();
        try {
            gate.run(toolCall(), this::execute);
            return 0;
        } catch (CommandFailed e) {
            return e.status;
        } catch (GateException e) {
            throw new Failure("not run. " + e.getMessage());
        } finally {
            finished.countDown();
        }
    }

    /** On Ctrl-C, leaves time to withdraw the request or to report the result. */
    private static CountDownLatch interruptOnSignal() {
        var finished = new CountDownLatch(1);
        Thread main = Thread.currentThread();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            if (finished.getCount() > 0) main.interrupt();
            boolean unused = Uninterruptibles.awaitUninterruptibly(finished, Duration.ofSeconds(10));
        }));
        return finished;
    }

    private ToolCall toolCall() {
        String agent = Optional.ofNullable(System.getenv("NODGATE_AGENT"))
                .filter(name -> !name.isBlank())
                .orElseGet(() -> "exec-" + System.getProperty("user.name") + "@" + Host.name());
        ToolCall call = ToolCall.of(agent, "shell", Map.of("command", ShellWords.join(command)))
                .context(Map.of("cwd", System.getProperty("user.dir")));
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

    private void execute() throws CommandFailed {
        ProcessBuilder builder = new ProcessBuilder(command).inheritIO();
        Map<String, String> environment = builder.environment();
        environment.remove(OperatorClient.TOKEN_VARIABLE);
        String locale = environment.remove(USERS_LOCALE);
        if (locale != null) environment.compute("LC_ALL", (name, overridden) -> Strings.emptyToNull(locale));
        int status;
        try {
            status = waitFor(builder.start());
        } catch (IOException e) {
            System.err.println("nodgate: " + e.getMessage());
            status = CANNOT_RUN;
        }
        if (status != 0) throw new CommandFailed(status);
    }

    private static int waitFor(Process process) {
        try {
            return process.waitFor();
        } catch (InterruptedException e) {
            process.destroy();
            return process.onExit().join().exitValue();
        }
    }
}
