package dev.nodgate.api;

import static java.util.Objects.requireNonNullElse;

import dev.nodgate.events.json.Wire;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLConnection;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A service's answer to its readiness check. */
public record Health(String status, List<Check> checks) {
    private static final int TIMEOUT_MILLIS = 2000;

    public record Check(String name, @Nullable Data data) {}

    /**
     * The figures that checks report.
     *
     * @param version of the authority that a gate holds
     */
    public record Data(
            @Nullable Long version,
            @Nullable Long recordsRead,
            @Nullable Long recordsBehind,
            @Nullable Long outboxBytes) {}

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
        return isUp() && figure(Data::version) >= version;
    }

    /** Zero where no check reports it. */
    public long figure(Function<Data, @Nullable Long> which) {
        long total = 0;
        for (Check check : checks) {
            if (check.data() != null) total += requireNonNullElse(which.apply(check.data()), 0L);
        }
        return total;
    }
}
