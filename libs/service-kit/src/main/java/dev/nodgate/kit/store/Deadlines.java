package dev.nodgate.kit.store;

import dev.nodgate.kit.Background;
import jakarta.inject.Singleton;
import java.time.Duration;

/** Wakes a task when a stored deadline falls due, by the database's clock. */
@Singleton
public class Deadlines {
    /** A deadline that is stored meanwhile is seen this soon. */
    private static final Duration LOOK_EVERY = Duration.ofSeconds(1);

    private final Database database;
    private final Background background;

    Deadlines(Database database, Background background) {
        this.database = database;
        this.background = background;
    }

    /** The query gives the earliest deadline, or null. */
    public void watch(String name, String earliest, Runnable whenDue) {
        String millisLeft = "select least(?, ceil(extract(epoch from (" + earliest + ") - now()) * 1000))";
        background.repeat(name, Duration.ZERO, () -> {
            long left = database.read(sql -> Plain.number(sql, millisLeft, LOOK_EVERY.toMillis()));
            if (left > 0) Thread.sleep(left);
            else whenDue.run();
        });
    }
}
