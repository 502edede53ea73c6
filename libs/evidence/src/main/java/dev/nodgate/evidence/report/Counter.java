package dev.nodgate.evidence.report;

import com.google.common.collect.EnumMultiset;
import com.google.common.collect.Multiset;
import com.google.common.math.Quantiles;
import com.google.common.primitives.ImmutableLongArray;
import dev.nodgate.events.Status;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gathers one row's figures. */
final class Counter {
    private static final double MILLIS_PER_HOUR = 3_600_000;

    private final Multiset<Status> outcomes = EnumMultiset.create(Status.class);
    private final ImmutableLongArray.Builder decisionMillis = ImmutableLongArray.builder();
    private long waitedMillis;
    private long payloadChanged;
    private long unreportedClaims;

    void add(Story story, @Nullable Status outcome, long millis) {
        if (outcome != null) outcomes.add(outcome);
        if (outcome == Status.APPROVED || outcome == Status.DENIED) decisionMillis.add(millis);
        waitedMillis += millis;
        payloadChanged += story.payloadChanged();
        if (story.claimUnreported()) unreportedClaims++;
    }

    long decidedWithin(long seconds) {
        return decisionMillis.build().stream()
                .filter(millis -> millis / 1000 < seconds)
                .count();
    }

    Report.Figures figures(String name) {
        long[] times = decisionMillis.build().toArray();
        int approved = outcomes.count(Status.APPROVED);
        int expired = outcomes.count(Status.EXPIRED);
        int ended = times.length + expired;
        Map<Integer, Double> percentiles = times.length == 0
                ? Map.of()
                : Quantiles.percentiles().indexes(50, 90).compute(times);
        return new Report.Figures(
                name,
                outcomes.size(),
                approved,
                outcomes.count(Status.DENIED),
                expired,
                outcomes.count(Status.WITHDRAWN),
                outcomes.count(Status.PENDING),
                ended == 0 ? null : (double) approved / ended,
                ended == 0 ? null : (double) expired / ended,
                seconds(percentiles.get(50)),
                seconds(percentiles.get(90)),
                waitedMillis / MILLIS_PER_HOUR,
                payloadChanged,
                unreportedClaims);
    }

    private static @Nullable Double seconds(@Nullable Double millis) {
        return millis == null ? null : Math.round(millis) / 1000.0;
    }
}
