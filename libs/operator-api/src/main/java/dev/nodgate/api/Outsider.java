package dev.nodgate.api;

import java.time.Instant;

/** An agent that has made calls with no session in the last hour. The time is to the minute. */
public record Outsider(String agent, long calls, Instant lastSeen) {}
