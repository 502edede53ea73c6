package dev.nodgate.system.support;

import com.google.common.collect.ObjectArrays;
import dev.nodgate.cli.stack.Host;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.awaitility.Awaitility;

/** Steps of the build that follow Maven's, which the test JVMs share. */
public final class Build {
    private Build() {}

    /** Readies the nodgate script, which would otherwise build again and replace jars that this JVM has open. */
    public static void finish() throws IOException {
        Awaitility.setDefaultTimeout(Duration.ofSeconds(90));
        Awaitility.setDefaultPollDelay(Duration.ZERO);
        Awaitility.setDefaultPollInterval(Duration.ofMillis(50));
        if (Boolean.getBoolean("nodgate.packaged"))
            once(Host.home().resolve("cli/target/built"), "scripts/finish-build");
    }

    /** Runs the script, unless this run of Maven has already made its product. */
    static void once(Path product, String script, String... arguments) throws IOException {
        try (var file = FileChannel.open(
                        Host.home().resolve("cli/target/tests.lock"),
                        StandardOpenOption.CREATE,
                        StandardOpenOption.WRITE);
                var unused = file.lock()) {
            long mavenStart =
                    Instant.parse(System.getProperty("nodgate.build-started")).toEpochMilli();
            if (product.toFile().lastModified() <= mavenStart)
                Cli.succeed(
                        Map.of(),
                        ObjectArrays.concat(Host.home().resolve(script).toString(), arguments));
        }
    }
}
