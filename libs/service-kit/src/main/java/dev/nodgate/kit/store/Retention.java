package dev.nodgate.kit.store;

import dev.nodgate.kit.Background;
import io.quarkus.runtime.StartupEvent;
import jakarta.enterprise.event.Observes;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jdbi.v3.core.Handle;

/** Deletes rows that have served their time, a few at once so that no change waits long. */
@Singleton
public class Retention {
    /** How long services other than audit keep a request that has ended. */
    public static final String ENDED_A_WEEK_AGO = "ended_at < now() - interval '7 days'";

    private static final Duration PAUSE = Duration.ofMinutes(10);
    private static final int BATCH = 2000;

    private final Database database;
    private final Background background;
    private final List<String> deletions = new CopyOnWriteArrayList<>();

    Retention(Database database, Background background) {
        this.database = database;
        this.background = background;
    }

    /** The condition is SQL, in which the row is called {@code old} */
    public void drop(String table, String condition) {
        deletions.add("delete from " + table + " where ctid = any (array (select ctid from " + table + " old where "
                + condition + " limit " + BATCH + "))");
    }

    void start(@Observes StartupEvent event) {
        background.repeat("retention", Duration.ZERO, () -> {
            // Sleeping first lets a service that was down for long meet its duplicates before it forgets their ids.
            Thread.sleep(PAUSE.toMillis());
            try (Handle sql = database.open()) {
                for (String deletion : deletions) {
                    int deleted;
                    do {
                        deleted = sql.execute(deletion);
                    } while (deleted == BATCH);
                }
            }
        });
    }
}
