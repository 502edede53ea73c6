package dev.nodgate.cli.commands;

import static java.util.Objects.requireNonNullElse;

import dev.nodgate.cli.Endpoint;
import dev.nodgate.cli.OperatorClient;
import dev.nodgate.cli.login.SavedSignIn;
import dev.nodgate.cli.stack.DataDir;
import dev.nodgate.cli.stack.EnvFile;
import dev.nodgate.policy.shell.ShellWords;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which Nodgate a command means: the one in {@code --data}, else the environment's, else the default directory's. */
final class DataOption {
    @Option(
            names = "--data",
            paramLabel = "DIR",
            description = "Where Nodgate keeps its state. Default: your data directory.")
    private @Nullable Path given;

    DataDir directory() {
        return given == null ? DataDir.standard() : DataDir.at(given);
    }

    /** The option as it must be repeated in another command. */
    String asTyped() {
        return given == null
                ? ""
                : " --data " + ShellWords.quote(directory().root().toString());
    }

    Endpoint gate() {
        return fromEnvironment(DataDir.GATE_URL_VARIABLE, DataDir.GATE_TOKEN_VARIABLE)
                .orElseGet(() -> directory().gate());
    }

    /** A file that names the gate, for a hook that runs without this environment. One is made in {@code folder} if need be. */
    Path gateFile(Path folder) throws IOException {
        Endpoint gate = fromEnvironment(DataDir.GATE_URL_VARIABLE, DataDir.GATE_TOKEN_VARIABLE)
                .orElse(null);
        if (gate == null) return directory().agentEnv();
        Path file = folder.resolve(gate.url().getAuthority().replaceAll("[^\\w.-]", "-") + ".env");
        EnvFile.write(
                file,
                Map.of(
                        DataDir.GATE_URL_VARIABLE,
                        gate.url().toString(),
                        DataDir.GATE_TOKEN_VARIABLE,
                        requireNonNullElse(gate.token(), "")));
        return file;
    }

    OperatorClient operator() {
        Optional<Endpoint> named = fromEnvironment(OperatorClient.URL_VARIABLE, OperatorClient.TOKEN_VARIABLE);
        // A saved sign-in is sent only to the dashboard that it was made for.
        return new OperatorClient(SavedSignIn.read(directory())
                .filter(saved -> named.isEmpty() || saved.standsInFor(named.get()))
                .map(saved -> saved.refreshed(directory()))
                .or(() -> named)
                .orElseGet(() -> directory().dashboard()));
    }

    URI dashboardUrl() {
        return fromEnvironment(OperatorClient.URL_VARIABLE, OperatorClient.TOKEN_VARIABLE)
                .orElseGet(() -> directory().dashboard())
                .url();
    }

    private Optional<Endpoint> fromEnvironment(String urlVariable, String tokenVariable) {
        if (given != null || System.getenv(urlVariable) == null) return Optional.empty();
        return Optional.of(Endpoint.of(System.getenv(), urlVariable, tokenVariable));
    }
}
