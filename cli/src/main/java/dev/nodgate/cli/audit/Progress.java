package dev.nodgate.cli.audit;

import dev.nodgate.cli.stack.Host;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.Locale;

/** Counts the bytes and lines that pass, and shows them on one line of a terminal. */
final class Progress extends FilterInputStream {
    private static final long EVERY_NANOS = Duration.ofMillis(500).toNanos();

    private final String doing;
    private final long expectedLines;
    private long shownAt = System.nanoTime();
    private boolean shown;
    private long lines;
    private long bytes;

    /** With 0 expected, no share is shown. */
    Progress(InputStream in, String doing, long expectedLines) {
        super(in);
        this.doing = doing;
        this.expectedLines = expectedLines;
    }

    long lines() {
        return lines;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        int count = in.read(buffer, offset, length);
        for (int i = offset; i < offset + count; i++) lines += buffer[i] == '\n' ? 1 : 0;
        bytes += Math.max(0, count);
        if (Host.hasTerminal() && System.nanoTime() - shownAt > EVERY_NANOS) {
            String share = expectedLines == 0 ? "" : " (" + Math.min(100, 100 * lines / expectedLines) + "%)";
            System.err.printf(Locale.US, "\r%s: %,d lines, %,d MB%s", doing, lines, bytes / 1_000_000, share);
            shownAt = System.nanoTime();
            shown = true;
        }
        return count;
    }

    @Override
    public void close() throws IOException {
        if (shown) System.err.print("\r\033[K");
        super.close();
    }
}
