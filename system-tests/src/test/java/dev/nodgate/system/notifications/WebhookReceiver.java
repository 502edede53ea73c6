package dev.nodgate.system.notifications;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.hash.Hashing;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpServer;
import dev.nodgate.events.json.Wire;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Base64;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** An endpoint that keeps only what is properly signed. */
final class WebhookReceiver implements AutoCloseable {
    static final String KEY = "dGhlIHNoYXJlZCBzZWNyZXQgb2YgdGhpcyB0ZXN0";
    static final String PATH = "/in/path-secret";

    volatile boolean down;
    private final Queue<JsonNode> received = new ConcurrentLinkedQueue<>();
    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

    WebhookReceiver() throws IOException {
        server.createContext(PATH, exchange -> {
            Headers headers = exchange.getRequestHeaders();
            String body = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
            String signed = headers.getFirst("webhook-id") + "." + headers.getFirst("webhook-timestamp") + "." + body;
            byte[] mac = Hashing.hmacSha256(Base64.getDecoder().decode(KEY))
                    .hashString(signed, UTF_8)
                    .asBytes();
            boolean takes = !down
                    && headers.getFirst("webhook-signature")
                            .equals("v1," + Base64.getEncoder().encodeToString(mac));
            if (takes) received.add(Wire.read(body.getBytes(UTF_8), JsonNode.class));
            exchange.sendResponseHeaders(takes ? 204 : 503, -1);
            exchange.close();
        });
        server.start();
    }

    String url() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + PATH;
    }

    /** One field of each event of this type. */
    List<String> heard(String type, String field) {
        return received.stream()
                .filter(event -> event.path("type").asText().equals(type))
                .map(event -> event.path("data").path(field).asText())
                .toList();
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
