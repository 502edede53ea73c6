package dev.nodgate.kit;

import com.google.common.base.Throwables;
import com.google.common.collect.Comparators;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.runtime.ShutdownEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.jboss.logging.Logger;

/** Runs a service's loops, each on its own thread, and keeps them going through outages. */
@Singleton
public class Background {
    private static final Logger LOG = Logger.getLogger(Background.class);
    private static final Duration RETRY_PAUSE = Duration.ofMillis(250);

    public interface Task {
        void run() throws Exception;
    }

    private final List<Thread> threads = new CopyOnWriteArrayList<>();
    private final MeterRegistry meters;
    private volatile boolean stopping;

    Background(MeterRegistry meters) {
        this.meters = meters;
    }

    /** Runs the task now, and again each time {@code pause} has passed since it ended. */
    public void repeat(String name, Duration pause, Task task) {
        var thread = new Thread(() -> loop(name, pause, task), name);
        thread.setDaemon(true);
        threads.add(thread);
        thread.start();
    }

    /** For a step of starting: runs it on this thread until it succeeds, since a busy machine can miss a deadline. */
    public void insist(String name, Task task) {
        var failing = new AtomicBoolean();
        while (!attempt(name, task, failing) && !stopping) LockSupport.parkNanos(RETRY_PAUSE.toNanos());
    }

    private void loop(String name, Duration pause, Task task) {
        var failing = new AtomicBoolean();
        Gauge.builder("nodgate.loop.failing", () -> failing.get() ? 1 : 0)
                .tag("loop", name)
                .register(meters);
        while (!stopping)
            LockSupport.parkNanos(
                    (attempt(name, task, failing) ? pause : Comparators.max(pause, RETRY_PAUSE)).toNanos());
    }

    /** Returns whether it succeeded. An outage is logged once. */
    private boolean attempt(String name, Task task, AtomicBoolean failing) {
        try {
            task.run();
            if (failing.getAndSet(false)) LOG.infof("%s works again", name);
            return true;
        } catch (Exception e) {
            if (!failing.getAndSet(true) && !stopping)
                LOG.warnf("%s failed and will be retried: %s", name, describe(e));
            return false;
        }
    }

    private static String describe(Exception failure) {
        return Throwables.getRootCause(failure).toString();
    }

    void stop(@Observes ShutdownEvent event) {
        stopping = true;
        threads.forEach(Thread::interrupt);
    }
}
