package dev.nodgate.gate.authority;

import dev.nodgate.events.AuthoritySnapshot;
import dev.nodgate.events.json.Wire;
import dev.nodgate.gate.GateSettings;
import dev.nodgate.kit.http.BearerToken;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Optional;

/** Fetches the authority from the approval service. */
final class AuthoritySource {
    private static final Duration TIMEOUT = Duration.ofSeconds(5);

    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .connectTimeout(TIMEOUT)
            .build();
    private final GateSettings settings;

    AuthoritySource(GateSettings settings) {
        this.settings = settings;
    }

    /** Returns empty if {@code version} is the current one. */
    Optional<AuthoritySnapshot> unlessAt(long version) throws IOException, InterruptedException {
        var request = HttpRequest.newBuilder(settings.approvalUrl().resolve("/authority?have=" + version))
                .header("Authorization", BearerToken.header(settings.authorityToken()))
                .timeout(TIMEOUT)
                .build();
        HttpResponse<byte[]> response = http.send(request, HttpResponse.BodyHandlers.ofByteArray());
        return switch (response.statusCode()) {
            case 204 -> Optional.empty();
            case 200 -> Optional.of(Wire.read(response.body(), AuthoritySnapshot.class));
            default -> throw new IOException("The approval service answered " + response.statusCode());
        };
    }
}
