package dev.nodgate.cli;

import static java.util.Objects.requireNonNullElse;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where a service is, and the token that it takes. */
public record Endpoint(URI url, @Nullable String token) {
    public static Endpoint of(Map<String, String> variables, String urlVariable, String tokenVariable) {
        String url = requireNonNullElse(variables.get(urlVariable), "").strip();
        try {
            var parsed = new URI(url);
            String token = variables.get(tokenVariable);
            if (url.startsWith("http") && parsed.getHost() != null)
                return new Endpoint(parsed, token == null ? null : token.strip());
        } catch (URISyntaxException e) {
            // Answered below, like any other text that is no address.
        }
        throw Failure.wrongUse(urlVariable + " must be an address such as http://127.0.0.1:8080");
    }

    @Override
    public String toString() {
        return url.toString();
    }
}
