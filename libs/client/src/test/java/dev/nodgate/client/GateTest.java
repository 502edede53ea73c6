package dev.nodgate.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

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

    @Test
    void givesUpOnAnAnswerThatStallsHalfWay() throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            exchange.sendResponseHeaders(200, 100);
            exchange.getResponseBody().flush();
        });
        server.start();
        try {
            var request = HttpRequest.newBuilder(
                            URI.create("http://127.0.0.1:" + server.getAddress().getPort()))
                    .build();
            assertThatThrownBy(() ->
                            HttpClient.newHttpClient().send(request, head -> new TimedBody(Duration.ofMillis(100))))
                    .hasRootCauseInstanceOf(TimeoutException.class);
        } finally {
            server.stop(0);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"[]", "null", "{} {}", "{\"a\":1,\"a\":2}"})
    void refusesParametersThatAreNotOneObject(String json) {
        assertThatThrownBy(() -> ToolCall.ofJson("agent", "tool", json)).isInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void keepsNumbersExact() {
        String json = "{\"id\":12345678901234567890,\"usd\":0.10000000000000000001,\"none\":null}";
        assertThat(ToolCall.ofJson("agent", "tool", json).paramsJson()).isEqualTo(json);
    }
}
