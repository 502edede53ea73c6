package dev.nodgate.kit.store;

import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** How commits wake the relay. */
@Singleton
public class OutboxSignal {
    /** Nobody waits on routine events, so they gather this long and travel together. */
    private static final Duration GATHER = Duration.ofMillis(100);

    private final Semaphore any = new Semaphore(0);
    private final Semaphore urgent = new Semaphore(0);

    public void routine() {
        any.release();
    }

    void urgent() {
        urgent.release();
        any.release();
    }

    /** Returns when there is something to send. */
    public void await() throws InterruptedException {
        any.acquire();
        boolean unused = urgent.tryAcquire(GATHER.toMillis(), TimeUnit.MILLISECONDS);
        urgent.drainPermits();
        any.drainPermits();
    }
}
