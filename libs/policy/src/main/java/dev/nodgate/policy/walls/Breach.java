package dev.nodgate.policy.walls;

import dev.nodgate.events.Tier;

/** A wall that a call runs into. The advice is shown to the agent, and quotes nothing that it wrote. */
public record Breach(Tier tier, String rule, String advice) {}
