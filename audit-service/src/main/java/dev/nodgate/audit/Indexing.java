package dev.nodgate.audit;

import dev.nodgate.audit.activity.Tallies;
import dev.nodgate.audit.log.LogWriter;
import dev.nodgate.audit.log.Segments;
import dev.nodgate.audit.reports.Stories;
import dev.nodgate.kit.store.Database;
import jakarta.inject.Singleton;

/** Keeps what is derived from the log up to date. One step runs at a time, so that together they take one core at most. */
@Singleton
class Indexing {
    private final Database database;
    private final Tallies tallies;
    private final Stories stories;
    private long indexedSize = -1;

    Indexing(Database database, Tallies tallies, Stories stories) {
        this.database = database;
        this.tallies = tallies;
        this.stories = stories;
    }

    void catchUp() {
        long size = database.read(LogWriter::size);
        if (size == indexedSize) return;
        Segments.sealFull(database);
        tallies.catchUp();
        stories.catchUp();
        indexedSize = size;
    }
}
