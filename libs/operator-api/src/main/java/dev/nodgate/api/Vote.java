package dev.nodgate.api;

import java.time.Instant;
import java.util.List;

/** What one operator said about a request. */
public record Vote(Verdict verdict, String operator, List<String> groups, Instant at, String reason) {}
