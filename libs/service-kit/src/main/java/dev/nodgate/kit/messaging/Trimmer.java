package dev.nodgate.kit.messaging;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.nodgate.kit.store.Database;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.common.TopicPartition;

/** Deletes old records from Kafka, but only those that this service's inbox has stored. */
@Singleton
public class Trimmer {
    private final Kafka kafka;
    private final Database database;

    Trimmer(Kafka kafka, Database database) {
        this.kafka = kafka;
        this.database = database;
    }

    public void trimOlderThan(Duration age) throws InterruptedException, ExecutionException {
        Map<TopicPartition, Long> stored = database.read(InboxTables::positions);
        if (stored.isEmpty()) return;
        OffsetSpec cutoff = OffsetSpec.forTimestamp(Instant.now().minus(age).toEpochMilli());
        try (Admin admin = kafka.admin()) {
            var deletions = new HashMap<TopicPartition, RecordsToDelete>();
            admin.listOffsets(Maps.toMap(stored.keySet(), partition -> cutoff))
                    .all()
                    .get()
                    .forEach((partition, firstKept) -> {
                        long position = requireNonNull(stored.get(partition));
                        // The offset is negative where no record is recent enough.
                        long end = firstKept.offset() < 0 ? position : Math.min(position, firstKept.offset());
                        deletions.put(partition, RecordsToDelete.beforeOffset(end));
                    });
            admin.deleteRecords(deletions).all().get();
        }
    }
}
