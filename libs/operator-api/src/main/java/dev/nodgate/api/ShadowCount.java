package dev.nodgate.api;

import dev.nodgate.events.Tier;

/** How often a shadow policy gave one tool's calls the tier {@code wouldBe}, while the enforced tier was {@code was}. */
public record ShadowCount(String policy, String tool, String rule, Tier was, Tier wouldBe, long calls) {}
