package dev.nodgate.cli.stack;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.function.BooleanSupplier;

/** Waits for something in another process, which has no way to call back. */
public final class Poll {
    private static final Duration PAUSE = Duration.ofMillis(50);

    private Poll() {}

    /** Returns whether it came true in time. */
    public static boolean until(BooleanSupplier condition, Duration patience) {
        long giveUpAt = System.nanoTime() + patience.toNanos();
        while (!condition.getAsBoolean()) {
            if (System.nanoTime() - giveUpAt > 0) return false;
            Uninterruptibles.sleepUninterruptibly(PAUSE);
        }
        return true;
    }
}
