package dev.nodgate.evidence;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** Writes files whole or not at all, and never readable by others: a temporary file starts as the owner's alone. */
public final class PrivateFiles {
    public interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    private PrivateFiles() {}

    public static void write(Path file, String text) throws IOException {
        write(file, out -> out.write(text.getBytes(UTF_8)));
    }

    public static void write(Path file, Content content) throws IOException {
        Path draft = Files.createTempFile(requireNonNull(file.toAbsolutePath().getParent()), "draft", null);
        try (var out = new FileOutputStream(draft.toFile())) {
            content.writeTo(out);
            out.getFD().sync();
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }
}
