package dev.nodgate.kit.messaging;

import dev.nodgate.events.Topic;
import dev.nodgate.kit.SharedSettings;
import io.smallrye.common.annotation.Identifier;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** Makes this service's Kafka clients from the {@code kafka.*} settings. */
@Singleton
public class Kafka {
    private final Map<String, Object> settings;
    private final String prefix;

    Kafka(@Identifier("default-kafka-broker") Map<String, Object> settings, SharedSettings shared) {
        this.settings = settings;
        prefix = shared.topicPrefix();
    }

    String nameOf(String topic) {
        return prefix + topic;
    }

    KafkaProducer<String, byte[]> producer() {
        var config = with(Map.of(
                ProducerConfig.ACKS_CONFIG,
                "all",
                // The relay flushes after each batch, which then costs the broker one write and not many.
                ProducerConfig.LINGER_MS_CONFIG,
                50,
                ProducerConfig.BATCH_SIZE_CONFIG,
                512 << 10,
                ProducerConfig.MAX_REQUEST_SIZE_CONFIG,
                Topic.MAX_RECORD_BYTES,
                // The relay holds a transaction open while it waits, and the database ends an idle one after 10 s.
                ProducerConfig.MAX_BLOCK_MS_CONFIG,
                2000,
                ProducerConfig.REQUEST_TIMEOUT_MS_CONFIG,
                4000,
                ProducerConfig.DELIVERY_TIMEOUT_MS_CONFIG,
                5000));
        return new KafkaProducer<>(config, new StringSerializer(), new ByteArraySerializer());
    }

    /** In no consumer group: positions are kept in the database, beside what the records changed. */
    KafkaConsumer<String, byte[]> consumer() {
        var config = with(Map.of(
                ConsumerConfig.AUTO_OFFSET_RESET_CONFIG,
                "earliest",
                ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG,
                false,
                ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG,
                false,
                ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG,
                5000,
                ConsumerConfig.MAX_PARTITION_FETCH_BYTES_CONFIG,
                4 << 20,
                ConsumerConfig.RECEIVE_BUFFER_CONFIG,
                -1));
        config.remove(ConsumerConfig.GROUP_ID_CONFIG);
        return new KafkaConsumer<>(config, new StringDeserializer(), new ByteArrayDeserializer());
    }

    Admin admin() {
        return Admin.create(with(Map.of()));
    }

    private Map<String, Object> with(Map<String, Object> own) {
        var config = new HashMap<String, Object>(own);
        config.put("enable.metrics.push", false);
        config.put("metric.reporters", "");
        config.put("reconnect.backoff.max.ms", 500);
        config.put("retry.backoff.max.ms", 500);
        config.putAll(settings);
        return config;
    }
}
