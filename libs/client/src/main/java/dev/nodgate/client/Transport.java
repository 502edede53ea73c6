package dev.nodgate.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The agent API over HTTP. Anything but a well-formed 200 is thrown. */
final class Transport {
    /** The gate answers within 5 s unless it is holding the call. */
    private static final Duration ALLOWANCE = Duration.ofSeconds(10);

    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)

            // Nothing that it runs blocks, and a pool would cost each call several thread switches.
            .executor(Runnable::run)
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
                    (String) json.get("decision_reason"),
                    json.get("params") instanceof Map<?, ?> edited ? new String(Codec.write(edited), UTF_8) : null);
        } catch (RuntimeException e) {
            throw new GateException.Unreachable("What answered at " + base + " is not a gate.", e);
        }
    }

    Map<String, Object> send(String method, String path, @Nullable Object body, @Nullable String key, Duration hold)
            throws InterruptedException {
        HttpRequest.Builder request = HttpRequest.newBuilder(URI.create(base + "/v1/actions" + path))
                .timeout(hold.plus(ALLOWANCE))
                .header("Content-Type", "application/json")
                .method(
                        method,
                        body == null
                                ? HttpRequest.BodyPublishers.noBody()
                                : HttpRequest.BodyPublishers.ofByteArray(Codec.write(body)));
        if (token != null) request.header("Authorization", "Bearer " + token);
        if (key != null) request.header("Idempotency-Key", key);
        try {
            // Not sendAsync, which on a machine with two cores starts a thread for every answer.
            return decode(http.send(request.build(), head -> new TimedBody(ALLOWANCE)));
        } catch (IOException e) {
            throw new GateException.Unreachable("The gate at " + base + " cannot be reached.", e);
        }
    }

    private Map<String, Object> decode(HttpResponse<byte[]> response) {
        int status = response.statusCode();
        Map<String, Object> json;
        try {
            json = Codec.readObject(response.body());
        } catch (IOException e) {
            throw new GateException.Unreachable("The gate at " + base + " answered " + status + " with no JSON.", e);
        }
        if (status == 200) return json;
        String detail = json.get("detail") instanceof String text ? text : "The gate answered " + status + ".";
        if (status < 500 && json.get("code") instanceof String code) throw new GateException.Refused(code, detail);
        throw new GateException.Unreachable(detail, null);
    }
}
