package dev.nodgate.kit.messaging;

import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import dev.nodgate.events.ActionEvent;
import dev.nodgate.events.Event;
import dev.nodgate.events.Events;
import dev.nodgate.events.Topic;
import dev.nodgate.kit.Background;
import dev.nodgate.kit.store.Database;
import dev.nodgate.kit.store.Retention;
import dev.nodgate.kit.store.StateRows;
import dev.nodgate.kit.store.Store;
import dev.nodgate.kit.store.Tx;
import dev.nodgate.kit.telemetry.Traces;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Applies each record exactly once: its id and the topic's position commit with whatever it changed. Every replica
 * reads every record and the first to commit wins, so a replica's death needs no takeover.
 */
@Singleton
public class Inbox {
    private static final Logger LOG = Logger.getLogger(Inbox.class);

    /** For a reader that no agent waits on. */
    public static final Duration UNHURRIED = Duration.ofMillis(100);

    public interface Reader<T> {
        /** Throws {@link IOException} to have the record set aside. */
        T read(Delivery delivery) throws IOException;
    }

    private final Kafka kafka;
    private final Store store;
    private final Database database;
    private final Background background;
    private final MeterRegistry meters;
    private final Traces traces;
    private volatile @Nullable TopicReader following;

    Inbox(
            Kafka kafka,
            Store store,
            Database database,
            Background background,
            MeterRegistry meters,
            Traces traces,
            Retention retention) {
        this.traces = traces;
        this.kafka = kafka;
        this.store = store;
        this.database = database;
        this.background = background;
        this.meters = meters;
        retention.drop("inbox", "received_at < now() - interval '30 days'");
    }

    Optional<TopicReader> reader() {
        return Optional.ofNullable(following);
    }

    /** The rows are those of the actions that the events are about, and are read for many events at once. */
    public void followEvents(Set<Topic> topics, Duration gather, StateRows<?> rows, BiConsumer<Tx, Event> apply) {
        follow(
                topics,
                gather,
                delivery -> Events.read(delivery.payload()),
                (tx, events) -> {
                    for (ActionEvent step : Iterables.filter(events, ActionEvent.class))
                        rows.expect(tx, step.actionId());
                    for (Event event : events) apply.accept(tx, event);
                },
                (tx, hole) -> {});
    }

    /** Once it has caught up, it lets records gather this long: that costs less, where nobody waits on them. */
    public <T> void follow(
            Set<Topic> topics,
            Duration gather,
            Reader<T> reader,
            BiConsumer<Tx, List<T>> apply,
            BiConsumer<Tx, Hole> onHole) {
        var topicReader = new TopicReader(kafka, topics, gather, new Subscription<>(reader, apply, onHole));
        Gauge.builder("nodgate.inbox.lag.records", topicReader::lag).register(meters);
        Gauge.builder("nodgate.inbox.lag.seconds", topicReader::lagSeconds).register(meters);
        following = topicReader;
        background.repeat("inbox", Duration.ZERO, topicReader);
    }

    private final class Subscription<T> implements TopicReader.Sink {
        private final Reader<T> reader;
        private final BiConsumer<Tx, List<T>> apply;
        private final BiConsumer<Tx, Hole> onHole;
        private final Counter holes;
        private final Map<TopicPartition, Long> expected = new HashMap<>();
        private final AtomicLong setAside = new AtomicLong();

        Subscription(Reader<T> reader, BiConsumer<Tx, List<T>> apply, BiConsumer<Tx, Hole> onHole) {
            this.onHole = onHole;
            holes = meters.counter("nodgate.inbox.holes");
            this.reader = reader;
            this.apply = apply;
            meters.gauge("nodgate.inbox.set.aside.records", setAside);
        }

        @Override
        public void seek(KafkaConsumer<String, byte[]> consumer) {
            setAside.set(store.changeAndWait(this::replaySetAside));
            Map<TopicPartition, Long> positions = database.read(InboxTables::positions);
            for (TopicPartition partition : consumer.assignment()) {
                expected.put(partition, positions.getOrDefault(partition, 0L));
                consumer.seek(partition, positions.getOrDefault(partition, 0L));
            }
        }

        @Override
        public void accept(ConsumerRecords<String, byte[]> records) {
            Instant fetchedAt = Instant.now();
            var deliveries = new LinkedHashMap<String, Delivery>();
            // Each topic is in order; between topics, the order in which they were sent is the best there is.
            var byPartition =
                    records.partitions().stream().map(records::records).toList();
            for (var record : Iterables.mergeSorted(
                    byPartition, Comparator.<ConsumerRecord<String, byte[]>>comparingLong(ConsumerRecord::timestamp))) {
                Delivery delivery = Delivery.of(record);
                deliveries.putIfAbsent(delivery.id(), delivery);
            }
            List<Hole> found = holesBefore(records);
            setAside.addAndGet(store.changeAndWait(tx -> {
                found.stream().filter(hole -> isNews(tx, hole)).forEach(hole -> onHole.accept(tx, hole));
                Set<String> fresh = InboxTables.admit(tx.sql(), deliveries.keySet());
                InboxTables.advance(tx, records.nextOffsets());
                return applyReadable(
                        tx, Maps.filterKeys(deliveries, fresh::contains).values());
            }));
            records.nextOffsets().forEach((partition, next) -> expected.put(partition, next.offset()));
            records.forEach(record -> trace(record, fetchedAt));
            found.forEach(hole -> LOG.errorf("Records are missing from a topic: %s", hole));
            holes.increment(found.size());
        }

        private void trace(ConsumerRecord<String, byte[]> record, Instant fetchedAt) {
            if (record.key() == null || record.headers().lastHeader("traceparent") == null) return;
            Delivery.typeOf(record)
                    .ifPresent(type -> traces.processed(
                            type, record.key(), Delivery.of(record).id(), fetchedAt));
        }

        /** No writer uses Kafka's transactions or compaction, so offsets have no gaps of their own. */
        private List<Hole> holesBefore(ConsumerRecords<String, byte[]> records) {
            return records.partitions().stream()
                    .map(partition -> new Hole(
                            partition.topic(),
                            partition.partition(),
                            expected.getOrDefault(partition, 0L),
                            records.records(partition).get(0).offset()))
                    .filter(hole -> hole.foundOffset() != hole.expectedOffset())
                    .toList();
        }

        /** Another replica may have read those records, or have noted the hole. */
        private static boolean isNews(Tx tx, Hole hole) {
            long stored = InboxTables.positions(tx.sql())
                    .getOrDefault(new TopicPartition(hole.topic(), hole.partition()), 0L);
            return hole.foundOffset() > stored
                    || (hole.foundOffset() < hole.expectedOffset() && stored == hole.expectedOffset());
        }

        /** A newer release may be able to read what an older one set aside. */
        private int replaySetAside(Tx tx) {
            return applyReadable(tx, InboxTables.takeSetAside(tx.sql()));
        }

        /** Returns how many were set aside. */
        private int applyReadable(Tx tx, Collection<Delivery> deliveries) {
            var readable = new ArrayList<T>();
            for (Delivery delivery : deliveries) {
                try {
                    readable.add(reader.read(delivery));
                } catch (IOException e) {
                    LOG.errorf("Set aside unreadable record %s of %s", delivery.id(), delivery.topic());
                    InboxTables.setAside(tx.sql(), delivery);
                }
            }
            if (!readable.isEmpty()) apply.accept(tx, readable);
            return deliveries.size() - readable.size();
        }
    }
}
