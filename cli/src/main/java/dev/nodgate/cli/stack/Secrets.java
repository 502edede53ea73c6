package dev.nodgate.cli.stack;

import dev.nodgate.events.Entropy;
import dev.nodgate.events.Service;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** The stack's passwords and keys. Each is generated at its first use and kept. */
public final class Secrets {
    public static final String OPERATOR_PREFIX = "ngo_";

    private final Path file;
    private final Map<String, String> values = new HashMap<>();

    Secrets(DataDir data) {
        file = data.root().resolve("secrets.env");
        if (Files.exists(file)) values.putAll(EnvFile.read(file));
    }

    public String postgres(String role) {
        return get("postgres." + role);
    }

    public String kafka(String principal) {
        return get("kafka." + principal);
    }

    public String callerKey(Service receiver) {
        return get("caller-key." + receiver.word());
    }

    /** The prefixes let the gate recognise and mask these tokens. */
    String agentToken() {
        return "nga_" + get("agent-token");
    }

    String operatorToken() {
        return OPERATOR_PREFIX + get("operator-token");
    }

    String sessionKey() {
        return get("session-key");
    }

    String hashKey() {
        return get("hash-key");
    }

    String checkpointToken() {
        return get("checkpoint-token");
    }

    String authorityToken() {
        return get("authority-token");
    }

    private synchronized String get(String name) {
        String known = values.get(name);
        if (known != null) return known;
        String secret = Entropy.secret();
        values.put(name, secret);
        try {
            EnvFile.write(file, values);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return secret;
    }
}
