package dev.nodgate.cli.stack;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Starts the supervisor in the background, and shows its progress until the stack is ready. */
public final class Detached {
    private final Path log;
    private int shown;
    private boolean ready;

    private Detached(Path log) {
        this.log = log;
    }

    /** Returns whether the stack came up. */
    public static boolean start(DataDir data, List<String> arguments) throws IOException {
        if (SupervisorLock.holder(data).isPresent()) throw SupervisorLock.alreadyRunning(data);
        var command = new ArrayList<String>();
        // In a session of its own it outlives the terminal. macOS has no setsid.
        command.add(Host.hasProgram("setsid") ? "setsid" : "nohup");
        command.add(Host.script().toString());
        command.addAll(arguments);
        Path log = data.log(SupervisorLock.NAME);
        Process supervisor = new ProcessBuilder(command)
                .redirectInput(new File("/dev/null"))
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        var progress = new Detached(log);
        Poll.until(() -> progress.showNewLines() || !supervisor.isAlive(), Duration.ofHours(1));
        return progress.showNewLines();
    }

    private boolean showNewLines() {
        String text;
        try {
            text = new String(Files.readAllBytes(log), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        int end = text.lastIndexOf('\n') + 1;
        text.substring(Math.min(shown, end), end).lines().forEach(line -> {
            (line.startsWith("nodgate: ") ? System.err : System.out).println(line);
            ready |= line.startsWith(Supervisor.READY);
        });
        shown = end;
        return ready;
    }
}
