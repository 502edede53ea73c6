package dev.nodgate.kit.messaging;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nodgate.events.Service;
import dev.nodgate.kit.Background;
import dev.nodgate.kit.store.Database;
import dev.nodgate.kit.store.OutboxSignal;
import dev.nodgate.kit.store.Plain;
import dev.nodgate.kit.telemetry.Traces;
import io.micrometer.core.instrument.MeterRegistry;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.KafkaException;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/**
 * Sends the outbox to Kafka in order and deletes what Kafka has acknowledged. It keeps no cursor, so a row that
 * commits late is never skipped; a crash between the two steps causes a duplicate, which inboxes drop.
 */
@Singleton
public class Relay {
    /** Picks up rows that another replica committed and did not live to send. */
    private static final Duration SWEEP = Duration.ofSeconds(1);

    private static final int MAX_ROWS = 1000;
    private static final int MAX_BYTES = 4 << 20;

    /** After a batch this large, the next one gathers: every service behind Kafka then does its work in larger steps. */
    private static final int BUSY_ROWS = 4;

    private static final int GATHER_MILLIS_A_ROW = 2;
    private static final int MAX_GATHER_MILLIS = 30;

    private static final String NEXT_ROWS = """
            select seq, record_id, topic, key, type, payload
            from (select *, sum(octet_length(payload)) over (order by seq) - octet_length(payload) as bytes_before
                  from (select * from outbox order by seq limit ?) oldest) counted
            where bytes_before < ? order by seq""";

    private record Row(
            long seq,
            String id,
            String topic,
            String key,
            @Nullable String type,
            byte[] payload) {}

    private final Database database;
    private final Kafka kafka;
    private final OutboxSignal signal;
    private final Service service;
    private final Traces traces;
    private final AtomicLong backlogBytes = new AtomicLong();
    private @Nullable KafkaProducer<String, byte[]> producer;
    private boolean caughtUp;
    private int lastRows;

    Relay(
            Database database,
            Kafka kafka,
            OutboxSignal signal,
            Traces traces,
            @ConfigProperty(name = "quarkus.application.name") Service service) {
        this.database = database;
        this.kafka = kafka;
        this.signal = signal;
        this.traces = traces;
        this.service = service;
    }

    /** For a service that publishes events. */
    public void start(Background background, MeterRegistry meters) {
        meters.gauge("nodgate.outbox.backlog.bytes", backlogBytes);
        background.repeat("relay", Duration.ZERO, this::relay);
        background.repeat("outbox-backlog", SWEEP, () -> {
            backlogBytes.set(database.read(
                    sql -> Plain.number(sql, "select coalesce(sum(octet_length(payload)), 0) from outbox")));
            if (backlogBytes.get() > 0) signal.routine();
        });
    }

    public long backlogBytes() {
        return backlogBytes.get();
    }

    private void relay() throws InterruptedException, ExecutionException {
        if (producer == null) producer = kafka.producer();
        if (caughtUp) {
            if (lastRows >= BUSY_ROWS) Thread.sleep(Math.min((long) lastRows * GATHER_MILLIS_A_ROW, MAX_GATHER_MILLIS));
            signal.await();
        }
        caughtUp = false;
        try (Handle sql = database.open()) {
            sql.begin();
            try {
                sendOldest(sql, producer);
                sql.commit();
            } finally {
                if (sql.isInTransaction()) sql.rollback();
            }
        } catch (ExecutionException | KafkaException e) {
            // Records that are still buffered must not arrive after, and out of order with, the next attempt's.
            producer.close(Duration.ZERO);
            producer = null;
            throw e;
        }
    }

    private void sendOldest(Handle sql, KafkaProducer<String, byte[]> sender)
            throws InterruptedException, ExecutionException {
        Database.lock(sql, "relay");
        List<Row> rows = Plain.rows(
                sql,
                row -> new Row(
                        row.getLong(1),
                        row.getString(2),
                        row.getString(3),
                        row.getString(4),
                        row.getString(5),
                        row.getBytes(6)),
                NEXT_ROWS,
                MAX_ROWS,
                MAX_BYTES);
        var acknowledgements = new ArrayList<Future<RecordMetadata>>();
        for (Row row : rows) {
            Future<RecordMetadata> sent = sender.send(toRecord(row));
            // A send that failed at once must stop the rest from overtaking it.
            if (sent.isDone()) sent.get();
            acknowledgements.add(sent);
        }
        if (!rows.isEmpty()) sender.flush();
        for (Future<RecordMetadata> acknowledgement : acknowledgements) acknowledgement.get();
        if (!rows.isEmpty()) {
            // Losing this deletion in a crash only repeats a send, so it need not wait for the disk.
            Plain.rows(
                    sql,
                    row -> true,
                    "with sent as (delete from outbox where seq = any (?)) select set_config('synchronous_commit', 'off', true)",
                    rows.stream().mapToLong(Row::seq).toArray());
        }
        lastRows = rows.size();
        caughtUp = rows.size() < MAX_ROWS
                && rows.stream().mapToInt(row -> row.payload().length).sum() < MAX_BYTES;
    }

    private ProducerRecord<String, byte[]> toRecord(Row row) {
        var record = new ProducerRecord<>(kafka.nameOf(row.topic()), row.key(), row.payload());
        String type = row.type();
        Map<String, String> headers = type == null
                ? Map.of(Delivery.PACK_ID_HEADER, row.id(), "content-type", "application/jsonl")
                : Map.of(
                        "ce_specversion",
                        "1.0",
                        Delivery.EVENT_ID_HEADER,
                        row.id(),
                        "ce_source",
                        "/nodgate/" + service.word(),
                        Delivery.TYPE_HEADER,
                        Delivery.TYPE_PREFIX + type,
                        "content-type",
                        "application/json");
        headers.forEach((name, value) -> record.headers().add(name, value.getBytes(UTF_8)));
        if (type != null)
            traces.traceparent(type, row.key(), row.id())
                    .ifPresent(value -> record.headers().add("traceparent", value.getBytes(UTF_8)));
        return record;
    }
}
