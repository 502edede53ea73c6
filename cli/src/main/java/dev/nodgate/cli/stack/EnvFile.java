package dev.nodgate.cli.stack;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.nodgate.cli.Failure;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;

/** Plain {@code KEY=value} lines. */
public final class EnvFile {
    private EnvFile() {}

    static Map<String, String> read(Path file) {
        var values = new Properties();
        try (Reader in = Files.newBufferedReader(file)) {
            values.load(in);
        } catch (IOException e) {
            throw new Failure("cannot read " + file + ": " + e);
        }
        return Maps.fromProperties(values);
    }

    public static void write(Path file, Map<String, String> values) throws IOException {
        var text = new StringBuilder();
        new TreeMap<>(values)
                .forEach((key, value) ->
                        text.append(key).append('=').append(value).append('\n'));
        writePrivately(file, text.toString());
    }

    /** Whole or not at all, and never readable by others: a temporary file starts as the owner's alone. */
    public static void writePrivately(Path file, String text) throws IOException {
        Path draft = Files.createTempFile(requireNonNull(file.getParent()), "draft", null);
        Files.writeString(draft, text, StandardOpenOption.SYNC);
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    }
}
