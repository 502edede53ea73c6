package dev.nodgate.cli.commands;

import static java.util.Objects.requireNonNullElse;

import dev.nodgate.cli.Endpoint;
import dev.nodgate.cli.OperatorClient;
import dev.nodgate.cli.hooks.HookScript;
import dev.nodgate.cli.login.SavedSignIn;
import dev.nodgate.cli.stack.DataDir;
import dev.nodgate.cli.stack.EnvFile;
import dev.nodgate.policy.shell.ShellWords;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Which Nodgate a command means: the one in {@code --data}, else the environment's, else the default directory's. */
public final class DataOption {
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

    /** A file that names the gate, for a hook that runs without this environment. One is made if need be. */
    Path gateFileForHook() throws IOException {
        Endpoint gate = fromEnvironment(DataDir.GATE_URL_VARIABLE, DataDir.GATE_TOKEN_VARIABLE)
                .orElse(null);
        Path file = gate == null
                ? directory().agentEnv()
                : HookScript.usersDirectory().resolve(gate.url().getAuthority().replaceAll("[^\\w.-]", "-") + ".env");
        if (gate != null) {
            EnvFile.write(
                    file,
                    Map.of(
                            DataDir.GATE_URL_VARIABLE,
                            gate.url().toString(),
                            DataDir.GATE_TOKEN_VARIABLE,
                            requireNonNullElse(gate.token(), "")));
        }
        Files.deleteIfExists(latestHookGate());
        Files.createSymbolicLink(latestHookGate(), file);
        return file;
    }

    /** An agent's shell often names no gate, and then means the one that its hook was installed for. */
    Endpoint agentsGate() {
        if (given != null || System.getenv(DataDir.GATE_URL_VARIABLE) != null || !Files.exists(latestHookGate()))
            return gate();
        return Endpoint.of(EnvFile.read(latestHookGate()), DataDir.GATE_URL_VARIABLE, DataDir.GATE_TOKEN_VARIABLE);
    }

    private static Path latestHookGate() {
        return HookScript.usersDirectory().resolve("latest.env");
    }

    public OperatorClient operator() {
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
