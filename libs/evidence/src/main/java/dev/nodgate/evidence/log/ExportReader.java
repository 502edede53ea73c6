package dev.nodgate.evidence.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nodgate.evidence.BadEvidence;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.function.Consumer;

/** Streams an export. A byte-order mark, carriage returns and blank lines make no difference. */
public final class ExportReader {
    /** Above the largest entry, and low enough for a small heap. */
    private static final int MAX_LINE_BYTES = 12 << 20;

    private static final int BUFFER_BYTES = 64 << 10;
    private static final String BYTE_ORDER_MARK = new String("\uFEFF".getBytes(UTF_8), StandardCharsets.ISO_8859_1);

    private ExportReader() {}

    /** Throws {@link BadEvidence} at a line that is not an entry, or that the reader cannot parse. */
    public static void read(InputStream export, Consumer<LogLine> reader) throws IOException {
        var buffer = new byte[BUFFER_BYTES];
        var unfinished = new StringBuilder();
        long number = 0;
        for (int count = export.read(buffer); count >= 0; count = export.read(buffer)) {
            // One character a byte keeps every byte as it is, and finds line ends fastest.
            var chunk = new String(buffer, 0, count, StandardCharsets.ISO_8859_1);
            int start = 0;
            for (int end = chunk.indexOf('\n'); end >= 0; start = end + 1, end = chunk.indexOf('\n', start)) {
                String line = chunk.substring(start, end);
                pass(unfinished.isEmpty() ? line : unfinished + line, ++number, reader);
                unfinished.setLength(0);
            }
            unfinished.append(chunk, start, chunk.length());
            if (unfinished.length() > MAX_LINE_BYTES) throw notAnEntry(number + 1);
        }
        pass(unfinished.toString(), ++number, reader);
    }

    private static void pass(String saved, long number, Consumer<LogLine> reader) {
        String line = (number == 1 && saved.startsWith(BYTE_ORDER_MARK)
                        ? saved.substring(BYTE_ORDER_MARK.length())
                        : saved)
                .strip();
        if (line.isEmpty()) return;
        try {
            reader.accept(LogLine.parse(line).orElseThrow(() -> notAnEntry(number)));
        } catch (UncheckedIOException e) {
            throw notAnEntry(number);
        }
    }

    private static BadEvidence notAnEntry(long number) {
        return new BadEvidence(
                "Line " + number
                        + " is not an entry as Nodgate exports it: it was cut short, reformatted or saved in another encoding than UTF-8.");
    }
}
