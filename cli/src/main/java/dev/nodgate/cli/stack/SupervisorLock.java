package dev.nodgate.cli.stack;

import dev.nodgate.cli.Failure;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Optional;

/** Allows one supervisor for a data directory. The system frees the lock however its holder dies. */
public final class SupervisorLock {
    public static final String NAME = "up";

    private SupervisorLock() {}

    /** Returns the lock, which lasts as long as it is open. */
    static FileChannel acquire(DataDir data) throws IOException {
        FileChannel file = open(data);
        // Someone who is only looking holds it for an instant.
        if (!Poll.until(() -> tryLock(file), Duration.ofMillis(300))) throw alreadyRunning(data);
        PidFile.write(data.pidFile(NAME), ProcessHandle.current().pid());
        return file;
    }

    public static Optional<ProcessHandle> holder(DataDir data) {
        if (!Files.isDirectory(data.run())) return Optional.empty();
        try (FileChannel file = open(data)) {
            return tryLock(file) ? Optional.empty() : PidFile.read(data.pidFile(NAME));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static Failure alreadyRunning(DataDir data) {
        return new Failure(
                "Nodgate is already running in " + data.root() + "; see \"nodgate status\" or \"nodgate down\"");
    }

    private static FileChannel open(DataDir data) throws IOException {
        return FileChannel.open(
                data.run().resolve(NAME + ".lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    }

    private static boolean tryLock(FileChannel file) {
        try {
            return file.tryLock() != null;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
