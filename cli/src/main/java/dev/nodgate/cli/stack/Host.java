package dev.nodgate.cli.stack;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Splitter;
import com.sun.security.auth.module.UnixSystem;
import dev.nodgate.events.Service;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The machine and the installation that this command runs from. */
public final class Host {
    static final String LOOPBACK = "127.0.0.1";

    private Host() {}

    static boolean isMac() {
        return System.getProperty("os.name").startsWith("Mac");
    }

    static boolean isRoot() {
        return new UnixSystem().getUid() == 0;
    }

    public static String name() {
        try {
            return InetAddress.getLocalHost().getHostName();
        } catch (UnknownHostException e) {
            // The JDK gives the name only in the message when it has no address.
            return Splitter.on(':')
                    .split(String.valueOf(e.getMessage()))
                    .iterator()
                    .next();
        }
    }

    static String localOperator() {
        return "local:" + System.getProperty("user.name");
    }

    public static String java() {
        return Path.of(System.getProperty("java.home"), "bin", "java").toString();
    }

    public static Path home() {
        return Path.of(requireNonNull(System.getProperty("nodgate.home"), "Start this through the nodgate script"));
    }

    @SuppressWarnings("SystemConsoleNull") // Only JDK 22 to 24 give a console where there is none.
    public static boolean hasTerminal() {
        return System.console() != null;
    }

    public static Path userHome() {
        return Path.of(requireNonNullElse(System.getenv("HOME"), System.getProperty("user.home")));
    }

    /** The command as its user types it. */
    public static String command() {
        return isCheckout() ? "./nodgate" : "nodgate";
    }

    public static Path script() {
        return home().resolve(isCheckout() ? "nodgate" : "bin/nodgate");
    }

    static Path commandJar() {
        return home().resolve(isCheckout() ? "cli/target/nodgate.jar" : "lib/nodgate.jar");
    }

    static Path serviceJar(Service service) {
        return home().resolve(
                        isCheckout() ? service.word() + "-service/target/quarkus-app" : "services/" + service.word())
                .resolve("quarkus-run.jar");
    }

    /** If not, it is the package, which may be read-only. */
    static boolean isCheckout() {
        return Files.exists(home().resolve("pom.xml"));
    }

    public static boolean hasProgram(String name) {
        return Splitter.on(':')
                .splitToStream(requireNonNullElse(System.getenv("PATH"), ""))
                .anyMatch(directory -> Files.isExecutable(Path.of(directory, name)));
    }
}
