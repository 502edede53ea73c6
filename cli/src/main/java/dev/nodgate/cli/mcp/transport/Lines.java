package dev.nodgate.cli.mcp.transport;

import dev.nodgate.cli.mcp.Message;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.function.Consumer;

/** Cuts a stream of bytes into lines, without decoding them. */
public final class Lines {
    private final Consumer<byte[]> onLine;
    private final Runnable onTooLong;
    private ByteArrayOutputStream line = new ByteArrayOutputStream();
    private boolean skipping;

    /** A line comes without its LF or CRLF. One that is too long is skipped. */
    public Lines(Consumer<byte[]> onLine, Runnable onTooLong) {
        this.onLine = onLine;
        this.onTooLong = onTooLong;
    }

    /** Returns when the stream ends or breaks. */
    public void readAll(InputStream in) {
        var chunk = new byte[64 << 10];
        try {
            for (int length = in.read(chunk); length >= 0; length = in.read(chunk)) add(chunk, length);
        } catch (IOException e) {
            return;
        }
        if (line.size() > 0) endLine();
    }

    void add(byte[] chunk, int length) {
        int start = 0;
        for (int at = 0; at < length; at++) {
            if (chunk[at] != '\n') continue;
            append(chunk, start, at);
            endLine();
            start = at + 1;
        }
        append(chunk, start, length);
    }

    /** Line breaks in JSON are only white space, and Python's reader, for one, would end a message at a bare CR. */
    static byte[] asOneLine(byte[] json) {
        byte[] flat = json.clone();
        for (int at = 0; at < flat.length; at++) {
            if (flat[at] == '\r' || flat[at] == '\n') flat[at] = ' ';
        }
        return flat;
    }

    private void append(byte[] chunk, int from, int to) {
        if (!skipping && line.size() + to - from > Message.MAX_BYTES) {
            skipping = true;
            onTooLong.run();
        }
        if (!skipping) line.write(chunk, from, to - from);
    }

    private void endLine() {
        byte[] bytes = line.toByteArray();
        line = new ByteArrayOutputStream();
        boolean crlf = bytes.length > 0 && bytes[bytes.length - 1] == '\r';
        if (!skipping) onLine.accept(crlf ? Arrays.copyOf(bytes, bytes.length - 1) : bytes);
        skipping = false;
    }
}
