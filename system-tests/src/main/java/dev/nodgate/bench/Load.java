package dev.nodgate.bench;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** A closed loop of requests on one thread. A wrong answer ends the run. */
final class Load {
    private static final Duration STALL = Duration.ofSeconds(90);

    /** A request, and text that its right answer holds. */
    record Request(byte[] bytes, String expected) {
        static Request post(String path, @Nullable String token, byte[] body, String expected) {
            return new Request(Connection.request("POST " + path, token, body), expected);
        }
    }

    /** For each right answer, when it was asked and when it came, by {@link System#nanoTime}. */
    record Outcome(long[] sentAt, long[] answeredAt, long refused) {
        long[] latencies() {
            return IntStream.range(0, sentAt.length)
                    .mapToLong(n -> answeredAt[n] - sentAt[n])
                    .toArray();
        }
    }

    private final int port;
    private final List<Request> requests;
    private final boolean mayBeRefused;
    private final LongStream.Builder sent = LongStream.builder();
    private final LongStream.Builder answered = LongStream.builder();
    private final List<Connection> opened = new ArrayList<>();
    private long refused;
    private int next;

    private Load(int port, List<Request> requests, boolean mayBeRefused) {
        this.port = port;
        this.requests = requests;
        this.mayBeRefused = mayBeRefused;
    }

    /** With a length of zero, each connection makes one request. */
    static Outcome run(int port, List<Request> requests, int connections, Duration length) throws IOException {
        return new Load(port, requests, false).run(connections, length);
    }

    /** A 429 or 503 with Retry-After is counted, and the next request follows at once all the same. */
    static Outcome flood(int port, List<Request> requests, int connections, Duration length) throws IOException {
        return new Load(port, requests, true).run(connections, length);
    }

    private Outcome run(int connections, Duration length) throws IOException {
        try (Selector selector = Selector.open()) {
            for (int i = 0; i < connections; i++) new Client(selector).sendNext();
            long endAt = System.nanoTime() + length.toNanos();
            for (int open = connections; open > 0; ) {
                if (selector.select(STALL.toMillis()) == 0) throw new IOException("No answer came for " + STALL);
                for (SelectionKey key : selector.selectedKeys()) {
                    var client = (Client) key.attachment();
                    if (key.isWritable()) client.write();
                    else if (client.read()) {
                        if (System.nanoTime() < endAt) client.sendNext();
                        else {
                            key.cancel();
                            open--;
                        }
                    }
                }
                selector.selectedKeys().clear();
            }
        } finally {
            for (Connection connection : opened) connection.close();
        }
        return new Outcome(sent.build().toArray(), answered.build().toArray(), refused);
    }

    private final class Client {
        private final Connection connection = new Connection(port);
        private final SelectionKey key;
        private ByteBuffer out = ByteBuffer.allocate(0);
        private String expected = "";
        private long sentAt;

        Client(Selector selector) throws IOException {
            opened.add(connection);
            key = connection.socket.configureBlocking(false).register(selector, SelectionKey.OP_READ, this);
        }

        void sendNext() throws IOException {
            Request request = requests.get(next++ % requests.size());
            expected = request.expected();
            out = ByteBuffer.wrap(request.bytes());
            sentAt = System.nanoTime();
            write();
        }

        void write() throws IOException {
            connection.socket.write(out);
            key.interestOps(out.hasRemaining() ? SelectionKey.OP_WRITE : SelectionKey.OP_READ);
        }

        /** Returns whether the answer is whole. */
        boolean read() throws IOException {
            Connection.Answer answer = connection.read();
            if (answer == null) return false;
            if (mayBeRefused
                    && (answer.status() == 429 || answer.status() == 503)
                    && answer.text().contains("Retry-After")) {
                refused++;
                return true;
            }
            answer.expect(expected);
            sent.add(sentAt);
            answered.add(System.nanoTime());
            return true;
        }
    }
}
