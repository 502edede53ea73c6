package dev.nodgate.cli.stack;

import static java.util.Objects.requireNonNull;

import dev.nodgate.cli.Failure;
import dev.nodgate.cli.Nodgate;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.tukaani.xz.XZInputStream;

/** Unpacks the PostgreSQL build for this machine. The build runs this, so that {@code up} need not wait for it. */
public final class PostgresBinaries {
    private PostgresBinaries() {}

    public static void main(String[] arguments) throws IOException {
        inCheckout();
    }

    static Path directory(DataDir data) throws IOException {
        return Host.isCheckout() ? inCheckout() : unpackedAt(data.run().resolve("postgres-for-" + Nodgate.version()));
    }

    private static Path inCheckout() throws IOException {
        return unpackedAt(Host.commandJar().resolveSibling("postgres"));
    }

    private static Path unpackedAt(Path directory) throws IOException {
        if (Files.exists(directory)) return directory;
        String architecture = System.getProperty("os.arch").equals("aarch64") ? "arm_64" : "x86_64";
        String archive = "/postgres-" + (Host.isMac() ? "darwin" : "linux") + "-" + architecture + ".txz";
        InputStream packed = PostgresBinaries.class.getResourceAsStream(archive);
        if (packed == null) throw new Failure("there is no embedded PostgreSQL for this system (" + archive + ")");
        Path draft =
                directory.resolveSibling("postgres-" + ProcessHandle.current().pid());
        try (var tar = new TarArchiveInputStream(new XZInputStream(new BufferedInputStream(packed)))) {
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                unpack(tar, entry, entry.resolveIn(draft));
            }
        }
        return Files.move(draft, directory, StandardCopyOption.ATOMIC_MOVE);
    }

    private static void unpack(InputStream tar, TarArchiveEntry entry, Path target) throws IOException {
        if (entry.isDirectory()) return;
        Files.createDirectories(requireNonNull(target.getParent()));
        if (entry.isSymbolicLink()) {
            Files.createSymbolicLink(target, Path.of(entry.getLinkName()));
        } else {
            Files.copy(tar, target);
            Files.setPosixFilePermissions(target, PosixFilePermissions.fromString("rwxr-xr-x"));
        }
    }
}
