package dev.nodgate.cli.stack;

import dev.nodgate.events.json.Wire;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLConnection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A service's answer to its readiness check. */
public record Health(String status, List<Check> checks) {
    private static final int TIMEOUT_MILLIS = 3000;

    public record Check(String name, @Nullable Data data) {}

    public record Data(@Nullable Long version) {}

    public static Health of(URI service) {
        try {
            URLConnection http = service.resolve("/q/health/ready").toURL().openConnection();
            http.setConnectTimeout(TIMEOUT_MILLIS);
            http.setReadTimeout(TIMEOUT_MILLIS);
            return Wire.read(http.getInputStream().readAllBytes(), Health.class);
        } catch (IOException | UncheckedIOException e) {
            return new Health("DOWN", List.of());
        }
    }

    public boolean isUp() {
        return status.equals("UP");
    }

    /** Whether this gate's policies are at least as new as {@code version}. */
    public boolean hasAuthority(long version) {
        return checks.stream()
                .map(Check::data)
                .anyMatch(data -> data != null && data.version() != null && data.version() >= version);
    }
}
