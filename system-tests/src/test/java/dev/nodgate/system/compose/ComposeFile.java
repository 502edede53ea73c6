package dev.nodgate.system.compose;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nodgate.cli.stack.EnvFile;
import dev.nodgate.cli.stack.Host;
import dev.nodgate.events.json.Wire;
import dev.nodgate.system.support.Cli;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** docker-compose.yml as Compose itself resolves it, with newly made secrets. */
public record ComposeFile(Map<String, String> variables, Map<String, Container> services) {
    public record Container(List<String> command, Map<String, String> environment) {}

    private record Resolved(Map<String, Container> services) {}

    public static ComposeFile resolve(Path directory, Map<String, String> more) throws IOException {
        Path env = directory.resolve("compose.env");
        EnvFile.write(env, more);
        Cli.succeed(
                Map.of("NODGATE_ENV_FILE", env.toString()),
                Host.home().resolve("deploy/make-env").toString(),
                "demo");
        String json = Cli.succeed(
                Map.of(),
                "docker-compose",
                "--file",
                path().toString(),
                "--env-file",
                env.toString(),
                "config",
                "--format",
                "json");
        return new ComposeFile(
                EnvFile.read(env),
                Wire.read(json.getBytes(UTF_8), Resolved.class).services());
    }

    static Path path() {
        return Host.home().resolve("docker-compose.yml");
    }
}
