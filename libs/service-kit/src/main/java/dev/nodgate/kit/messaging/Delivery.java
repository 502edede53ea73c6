package dev.nodgate.kit.messaging;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.nodgate.events.Ids;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/**
 * One Kafka record.
 *
 * @param id the same each time the record is sent
 */
public record Delivery(String id, String topic, byte[] payload) {
    static final String TYPE_HEADER = "ce_type";
    static final String TYPE_PREFIX = "dev.nodgate.";
    static final String EVENT_ID_HEADER = "ce_id";
    static final String PACK_ID_HEADER = "pack_id";

    static Delivery of(ConsumerRecord<String, byte[]> record) {
        String id = Stream.of(EVENT_ID_HEADER, PACK_ID_HEADER)
                .map(record.headers()::lastHeader)
                .filter(header -> header != null && header.value() != null)
                .flatMap(header -> Ids.parse(new String(header.value(), UTF_8)).stream())
                .map(UUID::toString)
                .findFirst()
                .orElseGet(() -> record.topic() + "/" + record.partition() + "/" + record.offset());
        return new Delivery(id, record.topic(), requireNonNullElse(record.value(), new byte[0]));
    }

    /** Of the one event that a record holds. */
    static Optional<String> typeOf(ConsumerRecord<String, byte[]> record) {
        return Optional.ofNullable(record.headers().lastHeader(TYPE_HEADER))
                .map(header -> header.value())
                .map(value -> new String(value, UTF_8).replace(TYPE_PREFIX, ""));
    }
}
