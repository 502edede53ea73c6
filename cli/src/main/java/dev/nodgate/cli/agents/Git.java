package dev.nodgate.cli.agents;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import dev.nodgate.cli.Failure;
import dev.nodgate.policy.effects.Branches;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.stream.Stream;

/** Runs git in one directory. */
public record Git(Path directory, Map<String, String> environment) {
    public static Git here() {
        return new Git(Path.of("").toAbsolutePath(), Map.of());
    }

    public Optional<Path> worktree() {
        // Not by asking git, which refuses a repository that another user owns.
        return Stream.iterate(directory, Objects::nonNull, Path::getParent)
                .filter(above -> Files.exists(above.resolve(".git")))
                .findFirst();
    }

    /** The worktree, or outside one the directory itself. */
    public Path root() {
        return worktree().orElse(directory);
    }

    public Optional<String> branch() {
        return tryLine("symbolic-ref", "-q", "HEAD").map(Branches::plain);
    }

    /** Empty if git fails, or is not installed. */
    public Optional<String> tryLine(String... arguments) {
        try {
            return Optional.of(CharMatcher.is('\n').trimTrailingFrom(run("", arguments)));
        } catch (Failure e) {
            return Optional.empty();
        }
    }

    /** For a command that is given {@code -z}. */
    public List<String> records(String... arguments) {
        return Splitter.on('\0').omitEmptyStrings().splitToList(run("", arguments));
    }

    /** For a command that is given {@code -z --stdin}. */
    public void forPaths(Collection<String> paths, String... arguments) {
        if (!paths.isEmpty()) run(String.join("\0", paths) + "\0", arguments);
    }

    /** Throws {@link Failure} if git fails. */
    public String run(String input, String... arguments) {
        var builder = new ProcessBuilder(Lists.asList("git", arguments)).directory(directory.toFile());
        builder.environment().putAll(environment);
        try {
            Process git = builder.start();
            // Its three streams are served at once, so that none can fill up and stall it.
            Executor ownThread = task -> new Thread(task).start();
            var complaints = CompletableFuture.supplyAsync(
                    () -> git.errorReader(UTF_8).lines().collect(joining(" ")), ownThread);
            ownThread.execute(() -> {
                try (var in = new PrintWriter(git.outputWriter(UTF_8))) {
                    in.print(input);
                }
            });
            String output = new String(git.getInputStream().readAllBytes(), UTF_8);
            if (git.onExit().join().exitValue() == 0) return output;
            throw new Failure("git " + arguments[0] + " failed: " + complaints.join());
        } catch (IOException e) {
            throw new Failure("cannot run git: " + e.getMessage());
        }
    }
}
