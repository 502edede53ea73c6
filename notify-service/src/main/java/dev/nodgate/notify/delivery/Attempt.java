package dev.nodgate.notify.delivery;

import com.google.common.primitives.Longs;
import io.netty.handler.codec.DateFormatter;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import org.jspecify.annotations.Nullable;

/** How a try at sending went. */
public sealed interface Attempt {
    Attempt SENT = new Sent(null);

    record Sent(@Nullable Posted posted) implements Attempt {}

    /** It may work later. The pause is what the receiver asked for. */
    record Deferred(String error, Duration pause) implements Attempt {
        private static final long LONGEST_PAUSE_SECONDS = 3600;

        public Deferred(String error) {
            this(error, Duration.ZERO);
        }

        /** The header holds seconds or a date. */
        public static Deferred after(String error, @Nullable String retryAfter) {
            if (retryAfter == null) return new Deferred(error);
            Long seconds = Longs.tryParse(retryAfter.strip());
            Date date = DateFormatter.parseHttpDate(retryAfter);
            long pause = seconds != null
                    ? seconds
                    : date != null
                            ? Duration.between(Instant.now(), date.toInstant()).toSeconds() + 1
                            : 0;
            return new Deferred(error, Duration.ofSeconds(Math.max(0, Math.min(pause, LONGEST_PAUSE_SECONDS))));
        }
    }

    /** It will never work. */
    record Rejected(String error) implements Attempt {}
}
