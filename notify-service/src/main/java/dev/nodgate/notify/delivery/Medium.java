package dev.nodgate.notify.delivery;

import dev.nodgate.events.Worded;
import java.time.Duration;

/** A way of sending, with the pace that it allows each of its lanes. */
public enum Medium implements Worded {
    /** Slack allows one post a second in a channel. */
    SLACK(1100),
    /** And 50 updates a minute in a workspace. */
    SLACK_UPDATE(1250),
    SLACK_PRIVATE(650),
    SLACK_WEBHOOK(1100),
    MAIL(1000),
    WEBHOOK(0);

    private final int paceMillis;

    Medium(int paceMillis) {
        this.paceMillis = paceMillis;
    }

    Duration pace() {
        return Duration.ofMillis(paceMillis);
    }
}
