package dev.nodgate.policy.call;

import dev.nodgate.events.Worded;

/** The fields in which an agent explains a call. What they say never affects a verdict. */
public enum Prose implements Worded {
    TARGET,
    PREVIEW,
    REASON,
    EVIDENCE,
    ROLLBACK
}
