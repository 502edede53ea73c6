package dev.nodgate.kit.messaging;

import dev.nodgate.kit.store.Plain;
import dev.nodgate.kit.store.Tx;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.jdbi.v3.core.Handle;

/** The inbox's SQL. */
final class InboxTables {
    private InboxTables() {}

    /** Returns the ids that had not been seen before. */
    static Set<String> admit(Handle sql, Set<String> ids) {
        return Set.copyOf(Plain.rows(
                sql,
                row -> row.getString(1),
                "insert into inbox (record_id) select unnest(?) on conflict do nothing returning record_id",
                (Object) ids.toArray(String[]::new)));
    }

    static Map<TopicPartition, Long> positions(Handle sql) {
        return sql.select("select topic, partition, next_offset from inbox_positions")
                .map((row, context) -> Map.entry(new TopicPartition(row.getString(1), row.getInt(2)), row.getLong(3)))
                .collectToMap(Map.Entry::getKey, Map.Entry::getValue);
    }

    static void advance(Tx tx, Map<TopicPartition, OffsetAndMetadata> positions) {
        positions.forEach((partition, next) -> tx.defer("""
                insert into inbox_positions values (?, ?, ?)
                on conflict (topic, partition) do update set next_offset = excluded.next_offset""", partition.topic(), partition.partition(), next.offset()));
    }

    static void setAside(Handle sql, Delivery delivery) {
        sql.execute(
                "insert into set_aside (record_id, topic, payload) values (?, ?, ?)",
                delivery.id(),
                delivery.topic(),
                delivery.payload());
    }

    static List<Delivery> takeSetAside(Handle sql) {
        return sql.select("with taken as (delete from set_aside returning *) "
                        + "select record_id, topic, payload from taken order by seq")
                .map((row, context) -> new Delivery(row.getString(1), row.getString(2), row.getBytes(3)))
                .list();
    }
}
