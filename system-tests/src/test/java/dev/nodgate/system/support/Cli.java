package dev.nodgate.system.support;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.nodgate.cli.stack.Host;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** A run of the nodgate script. */
public record Cli(Process process, Path output) {
    public record Result(int status, String output) {}

    public static Cli start(Map<String, String> environment, String... arguments) {
        return startCommand(environment, Lists.asList(Host.script().toString(), arguments));
    }

    public static Cli startCommand(Map<String, String> environment, List<String> command) {
        return startIn(Path.of(""), environment, command);
    }

    public static Cli startIn(Path directory, Map<String, String> environment, List<String> command) {
        try {
            Path output = Files.createTempFile(Deployment.SCRATCH, "output", ".txt");
            var builder = new ProcessBuilder(command)
                    .directory(directory.toAbsolutePath().toFile())
                    .redirectErrorStream(true)
                    .redirectOutput(output.toFile());
            builder.environment().keySet().removeIf(name -> name.startsWith("NODGATE_"));
            builder.environment().put("NODGATE_JAVA_OPTIONS", System.getenv().getOrDefault("NODGATE_JAVA_OPTIONS", ""));
            builder.environment().putAll(environment);
            return new Cli(builder.start(), output);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static Result run(String... arguments) {
        return start(Map.of(), arguments).finish();
    }

    /** Returns what it printed. */
    public static String succeed(Map<String, String> environment, String... command) {
        Result result = startCommand(environment, List.of(command)).finish();
        assertThat(result.status()).as(result.output()).isZero();
        return result.output();
    }

    public Result finish() {
        int status = process.onExit().orTimeout(5, TimeUnit.MINUTES).join().exitValue();
        try {
            return new Result(status, Files.readString(output));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
