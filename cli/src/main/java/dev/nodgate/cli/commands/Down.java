package dev.nodgate.cli.commands;

import dev.nodgate.cli.stack.DataDir;
import dev.nodgate.cli.stack.Poll;
import dev.nodgate.cli.stack.Shutdown;
import dev.nodgate.cli.stack.SupervisorLock;
import java.time.Duration;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "down", description = "Stop what \"up\" started. Its data stays.")
public final class Down implements Runnable {
    private static final Duration PATIENCE = Duration.ofSeconds(45);

    @Mixin
    private final DataOption data = new DataOption();

    @Override
    public void run() {
        DataDir directory = data.directory();
        Optional<ProcessHandle> supervisor = SupervisorLock.holder(directory);
        supervisor.ifPresent(process -> {
            process.destroy();
            if (!Poll.until(() -> SupervisorLock.holder(directory).isEmpty(), PATIENCE)) process.destroyForcibly();
        });
        boolean wasRunning = Shutdown.stopParts(directory) || supervisor.isPresent();
        System.out.println(wasRunning ? "Nodgate has stopped." : "Nodgate is not running in " + directory.root() + ".");
    }
}
