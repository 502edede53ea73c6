package dev.nodgate.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Lists;
import dev.nodgate.cli.stack.Host;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** Runs the nodgate command. */
public final class Commands {
    private Commands() {}

    /** Returns what it printed, or throws that. */
    public static String run(List<String> arguments) throws IOException {
        return run(Map.of(), arguments);
    }

    static String run(Map<String, String> environment, List<String> arguments) throws IOException {
        var command = new ProcessBuilder(Lists.asList(Host.script().toString(), arguments.toArray(String[]::new)))
                .redirectErrorStream(true);
        command.environment().putAll(environment);
        Process process = command.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.onExit().join().exitValue() != 0) throw new IOException(output);
        return output;
    }
}
