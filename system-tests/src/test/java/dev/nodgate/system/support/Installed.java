package dev.nodgate.system.support;

import dev.nodgate.cli.stack.Host;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** The package, unpacked outside the checkout. */
public final class Installed {
    private static Path directory;

    private Installed() {}

    public static synchronized Path directory() {
        if (directory != null) return directory;
        try {
            Path fresh = Files.createTempDirectory("nodgate-package");
            Runtime.getRuntime()
                    .addShutdownHook(new Thread(() -> Cli.succeed(Map.of(), "rm", "-rf", fresh.toString())));
            Path archive = Host.home().resolve("target/nodgate-" + System.getProperty("nodgate.version") + ".tar.gz");
            Build.once(archive, "scripts/package", "--built");
            Cli.succeed(Map.of(), "tar", "-xzf", archive.toString(), "-C", fresh.toString(), "--strip-components=1");
            directory = fresh;
            return fresh;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
