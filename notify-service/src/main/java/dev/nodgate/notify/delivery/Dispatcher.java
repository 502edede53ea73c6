package dev.nodgate.notify.delivery;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import dev.nodgate.kit.Background;
import dev.nodgate.kit.store.Database;
import dev.nodgate.kit.store.Store;
import dev.nodgate.notify.Secrets;
import io.micrometer.core.instrument.MeterRegistry;
import io.quarkus.arc.All;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jboss.logging.Logger;

/** Gives each lane that has work a thread of its own, so that a dead destination delays no other. */
@Singleton
public class Dispatcher {
    private static final Logger LOG = Logger.getLogger(Dispatcher.class);
    private static final Duration LOOK_EVERY = Duration.ofMillis(100);

    private final ExecutorService threads = Executors.newCachedThreadPool(new ThreadFactoryBuilder()
            .setNameFormat("delivery-%d")
            .setDaemon(true)
            .build());
    private final Set<Lane> running = ConcurrentHashMap.newKeySet();
    private final Semaphore finished = new Semaphore(0);
    private final List<Courier> couriers;
    private final Store store;
    private final Database database;
    private final Secrets secrets;

    Dispatcher(@All List<Courier> couriers, Store store, Database database, Secrets secrets) {
        this.couriers = couriers;
        this.store = store;
        this.database = database;
        this.secrets = secrets;
    }

    public void start(Background background, MeterRegistry meters) {
        // An alert cannot see a counter rise from nothing.
        for (Medium medium : Medium.values()) Round.failuresOf(medium, meters);
        meters.gauge("nodgate.notify.waiting.notices", database, held -> held.read(NoticeTable::countWaiting));
        if (couriers.stream().allMatch(courier -> courier.media().isEmpty())) return;
        background.repeat("dispatch", Duration.ZERO, () -> dispatch(meters));
    }

    private void dispatch(MeterRegistry meters) throws InterruptedException {
        for (Lane lane : database.read(NoticeTable::lanesWithWork)) {
            couriers.stream()
                    .filter(courier -> courier.media().contains(lane.medium()))
                    .findFirst()
                    .ifPresent(courier -> {
                        if (running.add(lane))
                            threads.execute(
                                    () -> run(new Round(lane, courier, store, database, secrets, threads, meters)));
                    });
        }
        if (finished.tryAcquire(LOOK_EVERY.toMillis(), TimeUnit.MILLISECONDS)) finished.drainPermits();
    }

    private void run(Round round) {
        try {
            round.run();
            finished.release();
        } catch (RuntimeException e) {
            LOG.warnf(
                    "A round of deliveries was not recorded, and will be repeated: %s",
                    secrets.scrub(Throwables.getRootCause(e).toString()));
        } finally {
            running.remove(round.lane());
        }
    }
}
