package dev.nodgate.cli.hooks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import dev.nodgate.cli.stack.Host;
import dev.nodgate.evidence.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;

/** The script that every host runs. */
public final class HookScript {
    private HookScript() {}

    public static Path usersDirectory() {
        return Host.userHome().resolve(".config/nodgate");
    }

    /** Replaces it in one step, since a hook may be running. */
    public static Path writeTo(Path directory) throws IOException {
        Path script = Files.createDirectories(directory).resolve("hook.sh");
        PrivateFiles.write(script, Resources.toString(Resources.getResource("hook.sh"), UTF_8));
        Files.setPosixFilePermissions(script, PosixFilePermissions.fromString("rwxr-xr-x"));
        return script;
    }
}
