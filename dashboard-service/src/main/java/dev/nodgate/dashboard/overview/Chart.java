package dev.nodgate.dashboard.overview;

import dev.nodgate.api.Activity;
import dev.nodgate.dashboard.pages.Outcome;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Outcomes over time as stacked bars, in a box 100 units high with a unit of width for each bucket. */
public record Chart(List<Bar> bars, List<Series> legend, long peak) {
    private static final List<String> OUTCOMES =
            List.of("allowed", "approved", "denied", "blocked", "expired", "withdrawn");

    public record Bar(int x, double y, double height, String outcome, String title) {}

    public record Series(Outcome outcome, long count) {}

    static Chart of(Activity activity) {
        Map<Integer, Long> totals = activity.buckets().stream()
                .collect(
                        Collectors.groupingBy(Activity.Bucket::number, Collectors.summingLong(Activity.Bucket::count)));
        long peak = totals.values().stream().max(Long::compare).orElse(0L);
        var bars = new ArrayList<Bar>();
        var legend = new ArrayList<Series>();
        var tops = new HashMap<Integer, Double>();
        for (String outcome : OUTCOMES) {
            long count = 0;
            for (Activity.Bucket bucket : activity.buckets()) {
                if (!bucket.outcome().equals(outcome)) continue;
                double height = 100.0 * bucket.count() / peak;
                Instant start =
                        activity.from().plus(Duration.ofMinutes((long) bucket.number() * activity.bucketMinutes()));
                bars.add(new Bar(
                        bucket.number(),
                        100 - tops.merge(bucket.number(), height, Double::sum),
                        height,
                        outcome,
                        bucket.count() + " " + outcome + " from " + start));
                count += bucket.count();
            }
            legend.add(new Series(new Outcome(outcome), count));
        }
        return new Chart(bars, legend, peak);
    }

    public long count(String outcome) {
        return legend.stream()
                .filter(series -> series.outcome().word().equals(outcome))
                .mapToLong(Series::count)
                .sum();
    }
}
