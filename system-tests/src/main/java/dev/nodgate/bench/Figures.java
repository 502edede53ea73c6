package dev.nodgate.bench;

import static java.util.Objects.requireNonNull;

import com.google.common.math.Quantiles;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** What one round measured. */
record Figures(double perSecond, double medianMillis, double p99Millis) {
    static Figures of(long[] latencies, Duration elapsed) {
        Map<Integer, Double> nanos = Quantiles.percentiles().indexes(50, 99).compute(latencies);
        return new Figures(
                latencies.length * 1e9 / elapsed.toNanos(),
                requireNonNull(nanos.get(50)) / 1e6,
                requireNonNull(nanos.get(99)) / 1e6);
    }

    static double medianRate(List<Figures> rounds) {
        return Quantiles.median()
                .compute(rounds.stream().map(Figures::perSecond).toList());
    }

    Figures print(String label) {
        System.out.printf(
                Locale.ROOT,
                "%-46s %,9.0f/s   p50 %7.2f ms   p99 %7.2f ms%n",
                label,
                perSecond,
                medianMillis,
                p99Millis);
        return this;
    }
}
