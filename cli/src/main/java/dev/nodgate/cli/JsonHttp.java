package dev.nodgate.cli;

import com.google.common.base.CharMatcher;
import dev.nodgate.api.ProblemBody;
import dev.nodgate.events.json.Wire;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A Nodgate service's JSON API, on {@link HttpURLConnection}, which starts a quarter of a second sooner than the newer client. */
public record JsonHttp(Endpoint endpoint, String what, String tokenHint) {
    private static final Duration TIMEOUT = Duration.ofSeconds(20);

    /** An erasure or a search may read the whole log. */
    private static final Duration AUDIT_TIMEOUT = Duration.ofSeconds(70);

    /** No answer came, or the service said to try again. */
    public static final class Outage extends Failure {
        Outage(String message) {
            super(message);
        }
    }

    /** The service said no, with a stable code. */
    public static final class Refusal extends Failure {
        private final String code;

        Refusal(String message, String code) {
            super(message);
            this.code = code;
        }

        public String code() {
            return code;
        }
    }

    /** A refusal is thrown as a {@link Failure} with the server's own words. */
    public byte[] send(String method, String path, byte @Nullable [] body) {
        try (InputStream answer = open(method, path, body)) {
            return answer.readAllBytes();
        } catch (IOException e) {
            throw unreachable(e);
        }
    }

    public InputStream open(String method, String path, byte @Nullable [] body) {
        try {
            var http = (HttpURLConnection) URI.create(
                            CharMatcher.is('/').trimTrailingFrom(endpoint.url().toString()) + path)
                    .toURL()
                    .openConnection();
            http.setRequestMethod(method);
            http.setConnectTimeout((int) TIMEOUT.toMillis());
            http.setReadTimeout((int) (path.contains("/audit/") ? AUDIT_TIMEOUT : TIMEOUT).toMillis());
            http.setInstanceFollowRedirects(false);
            if (endpoint.token() != null) http.setRequestProperty("Authorization", "Bearer " + endpoint.token());
            http.setRequestProperty("Accept", "application/json, */*");
            if (body != null) {
                http.setRequestProperty(
                        "Content-Type",
                        method.equals("PUT") && path.contains("/policies/") ? "application/yaml" : "application/json");
                http.setDoOutput(true);
                http.getOutputStream().write(body);
            }
            if (http.getResponseCode() < 300) return http.getInputStream();
            throw refusal(http);
        } catch (IOException e) {
            throw unreachable(e);
        }
    }

    private Failure refusal(HttpURLConnection http) throws IOException {
        int status = http.getResponseCode();
        if (status == 401) return new Refusal(endpoint + " does not accept this token. " + tokenHint, "unauthorized");
        String message = endpoint + " answered " + status + "; is it " + what + "?";
        if (ProblemBody.MEDIA_TYPE.equals(http.getContentType())) {
            ProblemBody problem = Wire.read(http.getErrorStream().readAllBytes(), ProblemBody.class);
            message = problem.detail() + " (" + problem.code() + ")";
            if (problem.code().equals("invalid_request")) return Failure.wrongUse(message);
            if (status < 500) return new Refusal(message, problem.code());
        }
        return status >= 500 ? new Outage(message) : new Failure(message);
    }

    private Outage unreachable(IOException cause) {
        return new Outage(
                "cannot reach " + what + " at " + endpoint + ": " + cause.getMessage() + endpoint.adviceOn(cause));
    }
}
