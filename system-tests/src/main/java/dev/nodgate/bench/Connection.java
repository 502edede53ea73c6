package dev.nodgate.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Bytes;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** HTTP/1.1 on one socket to loopback, with as little work as can be, since it shares cores with what it measures. */
final class Connection implements AutoCloseable {
    private static final Pattern CONTENT_LENGTH = Pattern.compile("(?i)content-length: (\\d+)");

    record Answer(int status, String text) {
        /** Of the first JSON member with this name. */
        String field(String name) {
            int start = text.indexOf("\"" + name + "\":\"") + name.length() + 4;
            return text.substring(start, text.indexOf('"', start));
        }

        Answer expect(String part) throws IOException {
            if (status == 200 && text.contains(part)) return this;
            throw new IOException("Expected " + part + " but got " + text);
        }
    }

    final SocketChannel socket;
    private final ByteBuffer in = ByteBuffer.allocate(4096);

    Connection(int port) throws IOException {
        socket = SocketChannel.open(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
        socket.setOption(StandardSocketOptions.TCP_NODELAY, true);
    }

    static byte[] request(String methodAndPath, @Nullable String token, byte[] body) {
        String head = methodAndPath + " HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Type: application/json\r\n"
                + (token == null ? "" : "Authorization: Bearer " + token + "\r\n") + "Content-Length: " + body.length
                + "\r\n\r\n";
        return Bytes.concat(head.getBytes(UTF_8), body);
    }

    void send(byte[] request) throws IOException {
        socket.write(ByteBuffer.wrap(request));
    }

    Answer call(byte[] request) throws IOException {
        send(request);
        return await();
    }

    Answer await() throws IOException {
        Answer answer = read();
        while (answer == null) answer = read();
        return answer;
    }

    /** Null until the answer is whole. */
    @Nullable
    Answer read() throws IOException {
        if (!in.hasRemaining() || socket.read(in) < 0)
            throw new IOException("The answer was too long, or the server hung up");
        var text = new String(in.array(), 0, in.position(), StandardCharsets.ISO_8859_1);
        int bodyAt = text.indexOf("\r\n\r\n") + 4;
        Matcher length = CONTENT_LENGTH.matcher(text);
        if (bodyAt < 4 || !length.find() || text.length() < bodyAt + Integer.parseInt(length.group(1))) return null;
        in.clear();
        return new Answer(Integer.parseInt(text, 9, 12, 10), text);
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
