package dev.nodgate.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the client does when the other end is not a working gate. The system tests run it against a real one. */
class GateTest {
    private static final ToolCall CALL = ToolCall.of("agent", "tool", Map.of());

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            200 | <html>Sign in</html>
            200 | null
            200 | {"proceed":true}
            200 | {"id":"00000000-0000-7000-8000-000000000000","status":"allowed","proceed":"true","message":""}
            200 | {"id":"00000000-0000-7000-8000-000000000000","status":"allowed","proceed":false,"message":""}
            302 | {"id":"00000000-0000-7000-8000-000000000000","status":"allowed","proceed":true,"message":""}
            503 | {"code":"unavailable","detail":"down"}
            """)
    void neverRunsTheWorkWithoutAClearProceed(int status, String body) throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            exchange.sendResponseHeaders(status, body.length());
            exchange.getResponseBody().write(body.getBytes(UTF_8));
            exchange.close();
        });
        server.start();
        Gate gate = Gate.at(URI.create("http://127.0.0.1:" + server.getAddress().getPort()), "token");
        var ran = new AtomicBoolean();
        try {
            assertThatThrownBy(() -> gate.run(CALL, () -> ran.set(true))).isInstanceOf(GateException.class);
        } finally {
            server.stop(0);
        }

        assertThatThrownBy(() -> gate.run(CALL, () -> ran.set(true))).isInstanceOf(GateException.Unreachable.class);
        assertThat(ran).isFalse();
    }
}
