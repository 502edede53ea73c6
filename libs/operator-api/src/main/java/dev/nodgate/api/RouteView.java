package dev.nodgate.api;

import java.util.UUID;

/** Requests that match all three patterns go to this Slack channel or mail address, and not to the default one. */
public record RouteView(UUID id, String agent, String tool, String rule, String to, String addedBy) {}
