package dev.nodgate.client;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.jr.ob.JSON;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** The agent API over HTTP. Anything but a well-formed 200 is thrown. */
final class Transport {
    private static final JSON CODEC =
            JSON.std.with(JSON.Feature.WRITE_NULL_PROPERTIES, JSON.Feature.FAIL_ON_UNKNOWN_TYPE_WRITE);

    /** The gate answers within 5 s unless it is holding the call. */
    private static final Duration ALLOWANCE = Duration.ofSeconds(10);

    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(Duration.ofSeconds(5))
            .build();
    private final String base;
    private final @Nullable String token;

    Transport(URI gate, @Nullable String token) {
        base = gate.toString().replaceAll("/+$", "");
        this.token = token;
    }

    Answer ask(String method, String path, @Nullable Object body, @Nullable String key, Duration hold)
            throws InterruptedException {
        Map<String, Object> json = send(method, path, body, key, hold);
        try {
            return new Answer(
                    UUID.fromString((String) requireNonNull(json.get("id"))),
                    (String) requireNonNull(json.get("status")),
                    (Boolean) requireNonNull(json.get("proceed")),
                    (String) requireNonNull(json.get("message")),
                    (String) json.get("rule"),
                    (String) json.get("params_hash"),
                    (String) json.get("expires_at"),
                    (String) json.get("decided_by"),
                    (String) json.get("decision_reason"));
        } catch (RuntimeException e) {
            throw new GateException.Unreachable("What answered at " + base + " is not a gate.", e);
        }
    }

    Map<String, Object> send(String method, String path, @Nullable Object body, @Nullable String key, Duration hold)
            throws InterruptedException {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(base + "/v1/actions" + path))
                .timeout(hold.plus(ALLOWANCE))
                .header("Content-Type", "application/json")
                .method(method, encode(body));
        if (token != null) request.header("Authorization", "Bearer " + token);
        if (key != null) request.header("Idempotency-Key", key);
        CompletableFuture<HttpResponse<byte[]>> exchange =
                http.sendAsync(request.build(), HttpResponse.BodyHandlers.ofByteArray());
        try {
            // The request's own timeout ends with the headers, and a body can stall too.
            return decode(exchange.get(hold.plus(ALLOWANCE).toMillis(), TimeUnit.MILLISECONDS));
        } catch (ExecutionException | TimeoutException e) {
            throw new GateException.Unreachable("The gate at " + base + " cannot be reached.", e);
        } finally {
            exchange.cancel(true);
        }
    }

    private Map<String, Object> decode(HttpResponse<byte[]> response) {
        int status = response.statusCode();
        Map<String, Object> json;
        try {
            json = requireNonNullElse(CODEC.mapFrom(response.body()), Map.of());
        } catch (IOException e) {
            throw new GateException.Unreachable("The gate at " + base + " answered " + status + " with no JSON.", e);
        }
        if (status == 200) return json;
        String detail = json.get("detail") instanceof String text ? text : "The gate answered " + status + ".";
        if (status < 500 && json.get("code") instanceof String code) throw new GateException.Refused(code, detail);
        throw new GateException.Unreachable(detail, null);
    }

    private static HttpRequest.BodyPublisher encode(@Nullable Object body) {
        try {
            return body == null
                    ? HttpRequest.BodyPublishers.noBody()
                    : HttpRequest.BodyPublishers.ofByteArray(CODEC.asBytes(body));
        } catch (IOException e) {
            throw new IllegalArgumentException("The call cannot be written as JSON", e);
        }
    }
}
