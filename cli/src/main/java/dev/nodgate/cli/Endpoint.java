package dev.nodgate.cli;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Throwables;
import java.net.ConnectException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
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

    /** What to add to the message of a failed call: a way out if nothing listens where {@code up} would, else nothing. */
    public String adviceOn(Exception failure) {
        boolean refused = Throwables.getCausalChain(failure).stream().anyMatch(ConnectException.class::isInstance);
        return refused && List.of("127.0.0.1", "localhost").contains(String.valueOf(url.getHost()))
                ? "\nIf Nodgate is stopped, run \"nodgate up\"."
                : "";
    }

    @Override
    public String toString() {
        return url.toString();
    }
}
