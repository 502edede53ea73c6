package dev.nodgate.api;

import java.time.Instant;

/** One version of a policy. */
public record PolicyView(
        String name, int version, long authorityVersion, String appliedBy, Instant appliedAt, String source) {}
