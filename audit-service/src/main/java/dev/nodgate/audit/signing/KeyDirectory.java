package dev.nodgate.audit.signing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.nodgate.api.LogStatus;
import dev.nodgate.audit.AuditSettings;
import dev.nodgate.events.Entropy;
import dev.nodgate.events.json.Wire;
import dev.nodgate.evidence.PrivateFiles;
import dev.nodgate.evidence.notes.Checkpoint;
import dev.nodgate.evidence.notes.SigningKey;
import dev.nodgate.evidence.notes.VerifierKey;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.GeneralSecurityException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What the database's administrator must not reach: the signing key, the retired keys and the last checkpoint. Replicas share it. */
@Singleton
class KeyDirectory {
    private final Path directory;
    private final Optional<String> origin;

    KeyDirectory(AuditSettings settings) {
        directory = Path.of(settings.directory());
        origin = settings.origin();
    }

    Optional<SigningKey> signingKey() throws IOException, GeneralSecurityException {
        Optional<String> saved = read("signing-key");
        return saved.isEmpty() ? Optional.empty() : Optional.of(SigningKey.restore(saved.get()));
    }

    /** The current one first. */
    List<VerifierKey> verifierKeys() throws IOException {
        return read("verifier-keys").map(VerifierKey::parseAll).orElse(List.of());
    }

    /** The public half is saved first, so that nothing is ever signed that cannot be verified. */
    VerifierKey addKey() throws IOException, GeneralSecurityException {
        List<VerifierKey> earlier = verifierKeys();
        var key = SigningKey.generate(
                earlier.isEmpty()
                        ? origin.orElseGet(() -> "nodgate/" + Entropy.secret().substring(0, 16))
                        : earlier.get(0).name());
        Files.createDirectories(
                directory, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        PrivateFiles.write(
                directory.resolve("verifier-keys"),
                asLines(Stream.concat(Stream.of(key.verifier()), earlier.stream())
                        .toList()));
        PrivateFiles.write(directory.resolve("signing-key"), key.save());
        return key.verifier();
    }

    static String asLines(List<VerifierKey> keys) {
        return keys.stream().map(key -> key + "\n").collect(joining());
    }

    Optional<Signed> lastCheckpoint() throws IOException {
        Optional<String> note = read("checkpoint");
        if (note.isEmpty()) return Optional.empty();
        Instant at = Files.getLastModifiedTime(directory.resolve("checkpoint")).toInstant();
        return Optional.of(new Signed(Checkpoint.open(note.get(), verifierKeys()), note.get(), at));
    }

    void saveCheckpoint(String note) throws IOException {
        PrivateFiles.write(directory.resolve("checkpoint"), note);
    }

    /** Kept here so that whoever spoilt the log cannot also wipe the finding. */
    Optional<LogStatus.Verification> lastVerification() throws IOException {
        return read("verification.json").map(json -> Wire.read(json.getBytes(UTF_8), LogStatus.Verification.class));
    }

    void saveVerification(LogStatus.Verification verification) throws IOException {
        PrivateFiles.write(directory.resolve("verification.json"), Wire.pretty(verification));
    }

    private Optional<String> read(String name) throws IOException {
        Path file = directory.resolve(name);
        return Files.exists(file) ? Optional.of(Files.readString(file)) : Optional.empty();
    }
}
