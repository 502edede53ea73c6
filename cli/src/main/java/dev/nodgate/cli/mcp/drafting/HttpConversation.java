package dev.nodgate.cli.mcp.drafting;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nodgate.cli.Failure;
import dev.nodgate.cli.mcp.Message;
import dev.nodgate.cli.mcp.transport.EventStream;
import dev.nodgate.cli.mcp.transport.Lines;
import dev.nodgate.cli.mcp.transport.Upstream;
import dev.nodgate.events.json.Wire;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

final class HttpConversation extends Conversation {
    private static final String SESSION = "Mcp-Session-Id";

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final Upstream upstream;
    private @Nullable String session;
    private CompletableFuture<?> reading = new CompletableFuture<Void>();

    HttpConversation(Upstream upstream) {
        this.upstream = upstream;
    }

    @Override
    void send(ObjectNode message, String version) {
        HttpRequest.Builder request = request()
                .header("Content-Type", "application/json")
                .header("Accept", "application/json, " + EventStream.MEDIA_TYPE)
                .header("Mcp-Method", message.path("method").asText())
                .POST(HttpRequest.BodyPublishers.ofByteArray(Wire.bytes(message)));
        if (!version.isEmpty()) request.header("MCP-Protocol-Version", version);
        HttpResponse<InputStream> response = exchange(request);
        if (response.statusCode() == 401) {
            throw new Failure(upstream + " wants credentials; put its Authorization header's value in "
                    + Upstream.AUTHORIZATION_VARIABLE);
        }
        session = response.headers().firstValue(SESSION).orElse(session);
        reading = CompletableFuture.runAsync(() -> read(response));
    }

    private void read(HttpResponse<InputStream> response) {
        try (InputStream body = response.body()) {
            if (response.headers().firstValue("Content-Type").orElse("").startsWith(EventStream.MEDIA_TYPE)) {
                var events = new EventStream(
                        data -> {
                            receive(data);
                            return data;
                        },
                        event -> {});
                new Lines(events::addLine, () -> {}).readAll(body);
            } else {
                receive(body.readNBytes(Message.MAX_BYTES));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    boolean isOver() {
        return reading.isDone();
    }

    @Override
    public void close() {
        if (session != null) exchange(request().DELETE());
    }

    private HttpRequest.Builder request() {
        HttpRequest.Builder request = HttpRequest.newBuilder(upstream.url()).timeout(Duration.ofSeconds(30));
        if (upstream.authorization() != null) request.header("Authorization", upstream.authorization());
        return session == null ? request : request.header(SESSION, session);
    }

    private HttpResponse<InputStream> exchange(HttpRequest.Builder request) {
        try {
            return http.sendAsync(request.build(), HttpResponse.BodyHandlers.ofInputStream())
                    .join();
        } catch (CompletionException e) {
            throw new Failure("cannot reach the server at " + upstream);
        }
    }
}
