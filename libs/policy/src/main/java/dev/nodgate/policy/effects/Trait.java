package dev.nodgate.policy.effects;

import dev.nodgate.events.Worded;

/** Something about a command that its words alone do not show. */
public enum Trait implements Worded {
    FORCE_PUSH,
    IMAGE_BUILD,
    DOWNLOAD,
    RUNS_DOWNLOAD,
    OPERATOR_COMMAND
}
