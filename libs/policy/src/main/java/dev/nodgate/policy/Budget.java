package dev.nodgate.policy;

import dev.nodgate.events.Worded;
import dev.nodgate.policy.condition.Measure;
import java.math.BigDecimal;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A limit on spending. With no window, spending counts for ever. */
public record Budget(
        Measure measure,
        BigDecimal limit,
        Per per,
        @Nullable Duration window) {
    /** The gate keeps spending for this long, so that lengthening a window never forgets any. */
    public static final Duration MAX_WINDOW = Duration.ofDays(92);

    public enum Per implements Worded {
        RUN,
        AGENT
    }
}
