package dev.nodgate.cli.stack;

import com.google.common.collect.Maps;
import dev.nodgate.cli.Failure;
import dev.nodgate.evidence.PrivateFiles;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;

/** Plain {@code KEY=value} lines. */
public final class EnvFile {
    private EnvFile() {}

    public static Map<String, String> read(Path file) {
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
        PrivateFiles.write(file, text.toString());
    }
}
