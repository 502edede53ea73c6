package dev.nodgate.api;

import java.time.Instant;
import java.util.List;

/** An operator as they were when they last used the dashboard. */
public record KnownOperator(String name, List<String> groups, boolean mayDecide, Instant lastSignedIn) {}
