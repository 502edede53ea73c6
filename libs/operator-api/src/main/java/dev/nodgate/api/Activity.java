package dev.nodgate.api;

import java.time.Instant;
import java.util.List;

/** Recent verdicts and decisions, counted. */
public record Activity(Instant from, int bucketMinutes, List<Bucket> buckets, List<Count> agents, List<Count> rules) {
    public static final int BUCKETS = 60;

    /** How often there was one outcome in the bucket with this number. */
    public record Bucket(int number, String outcome, long count) {}

    public record Count(String name, long count) {}
}
