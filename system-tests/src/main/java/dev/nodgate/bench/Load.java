package dev.nodgate.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Bytes;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** A closed loop of HTTP requests to loopback on one thread, which takes little CPU from what it measures. */
final class Load {
    private static final Pattern CONTENT_LENGTH = Pattern.compile("(?i)content-length: (\\d+)");
    private static final Duration STALL = Duration.ofSeconds(20);

    /** A request, and text that its right answer holds. */
    record Request(byte[] bytes, String expected) {
        static Request post(String path, @Nullable String token, byte[] body, String expected) {
            String head = "POST " + path + " HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Type: application/json\r\n"
                    + (token == null ? "" : "Authorization: Bearer " + token + "\r\n")
                    + "Content-Length: " + body.length + "\r\n\r\n";
            return new Request(Bytes.concat(head.getBytes(UTF_8), body), expected);
        }
    }

    private final List<Request> requests;
    private final LongStream.Builder latencies = LongStream.builder();
    private int next;

    private Load(List<Request> requests) {
        this.requests = requests;
    }

    /** Returns each answer's latency in nanoseconds. A wrong answer ends the run.. */
    static long[] run(int port, List<Request> requests, int connections, Duration length) throws IOException {
        var load = new Load(requests);
        long endAt = System.nanoTime() + length.toNanos();
        try (Selector selector = Selector.open()) {
            for (int i = 0; i < connections; i++) load.new Client(selector, port).sendNext();
            for (int open = connections; open > 0; ) {
                if (selector.select(STALL.toMillis()) == 0) throw new IOException("No answer came for " + STALL);
                for (SelectionKey key : selector.selectedKeys()) {
                    var client = (Client) key.attachment();
                    if (key.isWritable()) {
                        client.write();
                    } else if (client.read()) {
                        if (System.nanoTime() < endAt) {
                            client.sendNext();
                        } else {
                            key.channel().close();
                            open--;
                        }
                    }
                }
                selector.selectedKeys().clear();
            }
        }
        return load.latencies.build().toArray();
    }

    private final class Client {
        private final SocketChannel socket;
        private final SelectionKey key;
        private final ByteBuffer in = ByteBuffer.allocate(8192);
        private ByteBuffer out = ByteBuffer.allocate(0);
        private String expected = "";
        private long sentAt;

        Client(Selector selector, int port) throws IOException {
            socket = SocketChannel.open(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
            socket.setOption(StandardSocketOptions.TCP_NODELAY, true).configureBlocking(false);
            key = socket.register(selector, SelectionKey.OP_READ, this);
        }

        void sendNext() throws IOException {
            Request request = requests.get(next++ % requests.size());
            expected = request.expected();
            out = ByteBuffer.wrap(request.bytes());
            sentAt = System.nanoTime();
            write();
        }

        void write() throws IOException {
            socket.write(out);
            key.interestOps(out.hasRemaining() ? SelectionKey.OP_WRITE : SelectionKey.OP_READ);
        }

        /** Returns whether the answer is complete. */
        boolean read() throws IOException {
            if (socket.read(in) < 0) throw new IOException("The server closed the connection");
            var answer = new String(in.array(), 0, in.position(), StandardCharsets.ISO_8859_1);
            int bodyAt = answer.indexOf("\r\n\r\n") + 4;
            Matcher length = CONTENT_LENGTH.matcher(answer);
            if (bodyAt < 4 || !length.find() || answer.length() < bodyAt + Integer.parseInt(length.group(1)))
                return false;
            latencies.add(System.nanoTime() - sentAt);
            if (!answer.startsWith("HTTP/1.1 200") || !answer.contains(expected)) {
                throw new IOException("Expected " + expected + " but got " + answer);
            }
            in.clear();
            return true;
        }
    }
}
