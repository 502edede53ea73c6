package dev.nodgate.bench;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Stopwatch;
import com.google.common.math.Quantiles;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** What one round measured. */
record Figures(double perSecond, double medianMillis, double p99Millis) {
    interface Timed {
        void run() throws IOException;
    }

    static Figures of(long[] latencies, Duration elapsed) {
        Map<Integer, Double> nanos = Quantiles.percentiles().indexes(50, 99).compute(latencies);
        return new Figures(
                latencies.length * 1e9 / elapsed.toNanos(),
                requireNonNull(nanos.get(50)) / 1e6,
                requireNonNull(nanos.get(99)) / 1e6);
    }

    /** One after the other. */
    static Figures time(int runs, Timed work) throws IOException {
        var latencies = new long[runs];
        var clock = Stopwatch.createStarted();
        for (int run = 0; run < runs; run++) {
            long startedAt = System.nanoTime();
            work.run();
            latencies[run] = System.nanoTime() - startedAt;
        }
        return of(latencies, clock.elapsed());
    }

    static Figures median(List<Figures> rounds) {
        return new Figures(
                median(rounds, Figures::perSecond),
                median(rounds, Figures::medianMillis),
                median(rounds, Figures::p99Millis));
    }

    private static double median(List<Figures> rounds, ToDoubleFunction<Figures> figure) {
        return Quantiles.median().compute(rounds.stream().mapToDouble(figure).toArray());
    }

    void printAgainst(String peer, Figures theirs) {
        System.out.printf(
                Locale.ROOT,
                "  against %s: %.2f times the rate, %.2f times the p50, %.2f times the p99%n",
                peer,
                perSecond / theirs.perSecond,
                medianMillis / theirs.medianMillis,
                p99Millis / theirs.p99Millis);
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
