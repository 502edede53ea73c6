package dev.nodgate.api;

import java.util.List;

/** A person whose identity the dashboard has verified. */
public record Operator(String name, List<String> groups) {}
