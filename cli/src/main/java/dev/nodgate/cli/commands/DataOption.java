package dev.nodgate.cli.commands;

import static java.util.Objects.requireNonNullElse;

import dev.nodgate.cli.Endpoint;
import dev.nodgate.cli.Failure;
import dev.nodgate.cli.OperatorClient;
import dev.nodgate.cli.agents.AgentIdentity;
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
import java.util.function.Supplier;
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
        return gateOr(() -> directory().gate());
    }

    /** A file that names the gate, for a hook that runs without this environment. One is made if need be. */
    Path gateFileForHook() throws IOException {
        Endpoint gate;
        try {
            gate = gateFromEnvironment(() -> directory().gate()).orElse(null);
        } catch (Failure e) {
            if (System.getenv(DataDir.GATE_URL_VARIABLE) != null) throw e;
            // Giving up here would leave the agent with no hook at all.
            System.err.println(
                    "Warning: NODGATE_TOKEN is not saved for the hook. Install it again once there is a gate.");
            gate = null;
        }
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
        return given == null && Files.exists(latestHookGate()) ? gateOr(() -> gateIn(latestHookGate())) : gate();
    }

    static Endpoint gateIn(Path file) {
        return Endpoint.of(EnvFile.read(file), DataDir.GATE_URL_VARIABLE, DataDir.GATE_TOKEN_VARIABLE);
    }

    private Endpoint gateOr(Supplier<Endpoint> usual) {
        return gateFromEnvironment(usual).orElseGet(usual);
    }

    private Optional<Endpoint> gateFromEnvironment(Supplier<Endpoint> usual) {
        return fromEnvironment(DataDir.GATE_URL_VARIABLE, DataDir.GATE_TOKEN_VARIABLE, usual);
    }

    private static Path latestHookGate() {
        return HookScript.usersDirectory().resolve("latest.env");
    }

    public OperatorClient operator() {
        Optional<SavedSignIn> signIn = SavedSignIn.read(directory());
        Optional<Endpoint> named = fromEnvironment(
                OperatorClient.URL_VARIABLE,
                OperatorClient.TOKEN_VARIABLE,
                () -> signIn.map(SavedSignIn::endpoint)
                        .orElseGet(() -> directory().dashboard()));
        // A saved sign-in is sent only to the dashboard that it was made for.
        return new OperatorClient(signIn.filter(saved -> named.isEmpty() || saved.standsInFor(named.get()))
                .map(saved -> saved.refreshed(directory()))
                .or(() -> named)
                .orElseGet(() -> directory().dashboard()));
    }

    URI dashboardUrl() {
        return fromEnvironment(OperatorClient.URL_VARIABLE, OperatorClient.TOKEN_VARIABLE, directory()::dashboard)
                .orElseGet(() -> directory().dashboard())
                .url();
    }

    /** A token with a URL belongs to that URL, which {@code --data} overrides. One without goes to the usual address. */
    private Optional<Endpoint> fromEnvironment(String urlVariable, String tokenVariable, Supplier<Endpoint> usual) {
        if (System.getenv(urlVariable) == null)
            return AgentIdentity.variable(tokenVariable)
                    .map(token -> new Endpoint(usual.get().url(), token.strip()));
        return given == null ? Optional.of(Endpoint.of(System.getenv(), urlVariable, tokenVariable)) : Optional.empty();
    }
}
