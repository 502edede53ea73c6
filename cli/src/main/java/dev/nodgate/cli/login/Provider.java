package dev.nodgate.cli.login;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.nodgate.cli.Failure;
import dev.nodgate.events.VisibleText;
import dev.nodgate.events.json.Wire;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An OpenID Connect provider, as a public client sees it. */
public record Provider(String issuer, String clientId) {
    private static final Duration TIMEOUT = Duration.ofSeconds(20);
    private static final int DEFAULT_INTERVAL_SECONDS = 5;

    record Endpoints(
            @Nullable URI tokenEndpoint,
            @Nullable URI deviceAuthorizationEndpoint,
            @Nullable URI revocationEndpoint) {}

    record DeviceCode(
            @Nullable String deviceCode,
            String userCode,
            String verificationUri,
            @Nullable String verificationUriComplete,
            int expiresIn,
            int interval,
            @Nullable String error,
            @Nullable String errorDescription) {}

    record Tokens(
            @Nullable String accessToken,
            @Nullable String refreshToken,
            int expiresIn,
            @Nullable String error) {}

    /** The device flow of RFC 8628, which needs no browser on this machine. */
    Tokens signIn(List<String> scopes) {
        Endpoints endpoints = discover();
        DeviceCode code = post(
                endpoints.deviceAuthorizationEndpoint(),
                Map.of("scope", "openid " + String.join(" ", scopes)),
                DeviceCode.class);
        if (code.deviceCode() == null) {
            throw new Failure(
                    "the identity provider refused: " + requireNonNullElse(code.errorDescription(), code.error()));
        }
        System.out.println(VisibleText.of("Open %s\nand check that it shows the code %s."
                .formatted(
                        requireNonNullElse(code.verificationUriComplete(), code.verificationUri()), code.userCode())));
        Instant giveUpAt = Instant.now().plusSeconds(code.expiresIn());
        int interval = code.interval() > 0 ? code.interval() : DEFAULT_INTERVAL_SECONDS;
        var grant =
                Map.of("grant_type", "urn:ietf:params:oauth:grant-type:device_code", "device_code", code.deviceCode());
        while (Instant.now().isBefore(giveUpAt)) {
            Uninterruptibles.sleepUninterruptibly(Duration.ofSeconds(interval));
            Tokens tokens = post(endpoints.tokenEndpoint(), grant, Tokens.class);
            if (tokens.accessToken() != null) return tokens;
            if ("slow_down".equals(tokens.error())) interval += DEFAULT_INTERVAL_SECONDS;
            else if (!"authorization_pending".equals(tokens.error()))
                throw new Failure("not signed in: " + tokens.error());
        }
        throw new Failure("not signed in: the code has expired");
    }

    Tokens refresh(String refreshToken) {
        return post(
                discover().tokenEndpoint(),
                Map.of("grant_type", "refresh_token", "refresh_token", refreshToken),
                Tokens.class);
    }

    void revoke(String refreshToken) {
        URI endpoint = discover().revocationEndpoint();
        if (endpoint != null) send(form(endpoint, Map.of("token", refreshToken)));
    }

    private Endpoints discover() {
        URI document = URI.create(CharMatcher.is('/').trimTrailingFrom(issuer) + "/.well-known/openid-configuration");
        return Wire.read(send(HttpRequest.newBuilder(document)), Endpoints.class);
    }

    private <T> T post(@Nullable URI endpoint, Map<String, String> fields, Class<T> answer) {
        if (endpoint == null) throw new Failure(issuer + " does not offer the device flow");
        return Wire.read(send(form(endpoint, fields)), answer);
    }

    private HttpRequest.Builder form(URI endpoint, Map<String, String> fields) {
        String body = Stream.concat(Stream.of(Map.entry("client_id", clientId)), fields.entrySet().stream())
                .map(field -> field.getKey() + "=" + URLEncoder.encode(field.getValue(), UTF_8))
                .collect(joining("&"));
        return HttpRequest.newBuilder(endpoint)
                .header("Content-Type", "application/x-www-form-urlencoded")
                .POST(HttpRequest.BodyPublishers.ofString(body));
    }

    private byte[] send(HttpRequest.Builder request) {
        try {
            return HttpClient.newHttpClient()
                    .sendAsync(
                            request.version(HttpClient.Version.HTTP_1_1)
                                    .timeout(TIMEOUT)
                                    .build(),
                            HttpResponse.BodyHandlers.ofByteArray())
                    .join()
                    .body();
        } catch (CompletionException e) {
            throw new Failure("cannot reach the identity provider at " + issuer + ": " + e.getCause());
        }
    }
}
