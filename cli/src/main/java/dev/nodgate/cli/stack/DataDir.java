package dev.nodgate.cli.stack;

import dev.nodgate.cli.Endpoint;
import dev.nodgate.cli.Failure;
import dev.nodgate.cli.OperatorClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;

/** Where {@code up} keeps its state, readable by the owner only. */
public record DataDir(Path root) {
    public static final String GATE_URL_VARIABLE = "NODGATE_URL";
    public static final String GATE_TOKEN_VARIABLE = "NODGATE_TOKEN";

    /** Resolves links, so that one directory has one name in the command lines by which its parts are known. */
    public static DataDir at(Path path) {
        try {
            return new DataDir(path.toFile().getCanonicalFile().toPath());
        } catch (IOException e) {
            throw Failure.wrongUse("cannot use " + path + ": " + e.getMessage());
        }
    }

    public static DataDir standard() {
        Path home = Host.userHome();
        String configured = System.getenv("XDG_DATA_HOME");
        if (configured != null && !configured.isEmpty()) return at(Path.of(configured, "nodgate"));
        return at(home.resolve(Host.isMac() ? "Library/Application Support/nodgate" : ".local/share/nodgate"));
    }

    public void create() {
        try {
            for (Path directory : List.of(root, run(), root.resolve("logs"))) {
                Files.setPosixFilePermissions(
                        Files.createDirectories(directory), PosixFilePermissions.fromString("rwx------"));
            }
        } catch (IOException e) {
            throw new Failure("cannot create the data directory " + root + ": " + e);
        }
    }

    Path run() {
        return root.resolve("run");
    }

    /** Not the system's, where libraries use fixed names that another user may already own. */
    public Path scratch(Part part) {
        return run().resolve(part.word() + "-tmp");
    }

    public Path log(String part) {
        return root.resolve("logs").resolve(part + ".log");
    }

    public Path pidFile(String part) {
        return run().resolve(part + ".pid");
    }

    public Path agentEnv() {
        return root.resolve("agent.env");
    }

    public Path operatorEnv() {
        return root.resolve("operator.env");
    }

    public Endpoint gate() {
        return Endpoint.of(readWritten(agentEnv()), GATE_URL_VARIABLE, GATE_TOKEN_VARIABLE);
    }

    public Endpoint dashboard() {
        return Endpoint.of(readWritten(operatorEnv()), OperatorClient.URL_VARIABLE, OperatorClient.TOKEN_VARIABLE);
    }

    private Map<String, String> readWritten(Path file) {
        if (Files.exists(file)) return EnvFile.read(file);
        throw new Failure("Nodgate has not been started in " + root + "; run \"nodgate up\", or pass --data");
    }
}
