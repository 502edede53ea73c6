package dev.nodgate.cli;

import dev.nodgate.policy.Policy;
import dev.nodgate.policy.file.PolicyError;
import dev.nodgate.policy.file.PolicyFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** A policy file that has been read and found valid. */
public record PolicySource(String source, Policy policy) {
    public static PolicySource read(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            return of(in.readNBytes(PolicyFile.MAX_BYTES + 1));
        } catch (NoSuchFileException e) {
            throw Failure.wrongUse("there is no file " + file);
        } catch (IOException e) {
            throw Failure.wrongUse("cannot read " + file + ": " + e.getMessage());
        } catch (PolicyError e) {
            throw new Failure(file + ", " + e.getMessage());
        }
    }

    static PolicySource of(byte[] bytes) {
        String source = PolicyFile.decode(bytes);
        return new PolicySource(source, PolicyFile.parse(source));
    }
}
