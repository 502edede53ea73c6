package dev.nodgate.system.support;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Strings;
import com.google.common.collect.ObjectArrays;
import dev.nodgate.cli.Endpoint;
import dev.nodgate.cli.stack.Host;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A developer's machine: a home directory, and a git repository with one commit on main. */
public record Workstation(Path home, Path repository, Map<String, String> environment) {
    public static Workstation of(Deployment nodgate, Agent agent) {
        try {
            Path root = Files.createTempDirectory(Deployment.SCRATCH, "it's a machine")
                    .toRealPath();
            Endpoint gate = nodgate.data().gate();
            var environment = new HashMap<>(Map.of(
                    "HOME", Files.createDirectory(root.resolve("home")).toString(),
                    "NODGATE_URL", gate.url().toString(),
                    "NODGATE_TOKEN", gate.token(),
                    "NODGATE_AGENT", agent.name(),
                    "GIT_CEILING_DIRECTORIES", root.toString()));
            var machine =
                    new Workstation(root.resolve("home"), Files.createDirectory(root.resolve("repo")), environment);
            machine.sh("""
                    git init -q -b main && git config user.name Test && git config user.email test@example.com
                    mkdir -p src engineering-standards services/api
                    echo code > src/app.py; echo rules > engineering-standards/python.md; echo old > engineering-standards/legacy.md
                    git add -A && git commit -qm First""");
            return machine;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** An empty value takes the variable away. */
    public Workstation with(String variable, String value) {
        var changed = new HashMap<>(environment);
        changed.compute(variable, (name, old) -> Strings.emptyToNull(value));
        return new Workstation(home, repository, changed);
    }

    public Cli start(String... command) {
        return Cli.startIn(repository, environment, List.of(command));
    }

    public Cli nodgate(String... arguments) {
        return start(ObjectArrays.concat(Host.script().toString(), arguments));
    }

    /** Returns what the script printed. It must succeed. */
    public String sh(String script) {
        Cli.Result result = start("sh", "-ec", script).finish();
        assertThat(result.status()).as(result.output()).isZero();
        return result.output().strip();
    }
}
