package dev.nodgate.cli;

import dev.nodgate.policy.Policy;
import dev.nodgate.policy.file.PolicyError;
import dev.nodgate.policy.file.PolicyFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** A policy file that has been read and found valid. */
public record PolicySource(String source, Policy policy) {
    public static PolicySource read(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            String source = PolicyFile.decode(in.readNBytes(PolicyFile.MAX_BYTES + 1));
            return new PolicySource(source, PolicyFile.parse(source));
        } catch (IOException e) {
            throw Failure.cannotRead(file, e);
        } catch (PolicyError e) {
            throw new Failure(file + ", " + e.getMessage());
        }
    }
}
