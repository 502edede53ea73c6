package dev.nodgate.cli.stack;

import com.google.common.primitives.Longs;
import dev.nodgate.evidence.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

final class PidFile {
    private PidFile() {}

    static void write(Path file, long pid) throws IOException {
        PrivateFiles.write(file, pid + "\n");
    }

    /** The process named on the file's first line, if there is one. */
    static Optional<ProcessHandle> read(Path file) {
        try {
            return Files.readString(file)
                    .lines()
                    .findFirst()
                    .map(Longs::tryParse)
                    .flatMap(ProcessHandle::of);
        } catch (IOException e) {
            return Optional.empty();
        }
    }
}
