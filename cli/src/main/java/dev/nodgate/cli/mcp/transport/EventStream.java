package dev.nodgate.cli.mcp.transport;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Bytes;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** Server-sent events: passes each on whole, with its data replaced if need be. */
public final class EventStream {
    public static final String MEDIA_TYPE = "text/event-stream";

    private static final byte[] DATA = "data:".getBytes(UTF_8);
    private static final byte[] NEWLINE = {'\n'};

    private final UnaryOperator<byte[]> onData;
    private final Consumer<byte[]> onEvent;
    private final ByteArrayOutputStream whole = new ByteArrayOutputStream();
    private final ByteArrayOutputStream otherFields = new ByteArrayOutputStream();
    private final ByteArrayOutputStream data = new ByteArrayOutputStream();

    public EventStream(UnaryOperator<byte[]> onData, Consumer<byte[]> onEvent) {
        this.onData = onData;
        this.onEvent = onEvent;
    }

    static byte[] event(byte[] message) {
        return Bytes.concat("data: ".getBytes(UTF_8), Lines.asOneLine(message), NEWLINE, NEWLINE);
    }

    public void addLine(byte[] line) {
        append(whole, line);
        if (line.length == 0) {
            dispatch();
        } else if (Arrays.equals(line, 0, Math.min(line.length, DATA.length), DATA, 0, DATA.length)) {
            append(data, Arrays.copyOfRange(line, DATA.length, line.length));
        } else {
            append(otherFields, line);
        }
    }

    private void dispatch() {
        byte[] message = data.toByteArray();
        byte[] changed = onData.apply(message);
        onEvent.accept(
                Arrays.equals(changed, message)
                        ? whole.toByteArray()
                        : Bytes.concat(otherFields.toByteArray(), event(changed)));
        List.of(whole, otherFields, data).forEach(ByteArrayOutputStream::reset);
    }

    private static void append(ByteArrayOutputStream to, byte[] line) {
        to.writeBytes(line);
        to.write('\n');
    }
}
