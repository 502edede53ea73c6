package dev.nodgate.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.nodgate.cli.provision.KafkaProvisioner;
import dev.nodgate.events.Topic;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.ExecutionException;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** The cluster's topics, as their administrator reaches them. */
record Topics(Cluster cluster) {
    private static final int REPEATED = 40;

    private static TopicPartition partition(Topic topic) {
        return new TopicPartition(KafkaProvisioner.EMBEDDED.nameOf(topic), 0);
    }

    /** Sends each topic's latest records again, newest first. */
    void repeatLatest() throws InterruptedException, ExecutionException {
        var latest = new ArrayList<ConsumerRecord<byte[], byte[]>>();
        try (var consumer = new KafkaConsumer<>(settings(), new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
            consumer.assign(Arrays.stream(Topic.values()).map(Topics::partition).toList());
            Map<TopicPartition, Long> ends = consumer.endOffsets(consumer.assignment());
            ends.forEach((partition, end) -> consumer.seek(partition, Math.max(0, end - REPEATED)));
            while (ends.entrySet().stream().anyMatch(end -> consumer.position(end.getKey()) < end.getValue()))
                consumer.poll(Duration.ofMillis(200)).forEach(latest::add);
        }
        send(Lists.transform(
                Lists.reverse(latest),
                record -> new ProducerRecord<>(record.topic(), 0, record.key(), record.value(), record.headers())));
    }

    void sendUnreadable(Random random) throws InterruptedException, ExecutionException {
        var noise = new byte[64];
        random.nextBytes(noise);
        List<byte[]> payloads = List.of(
                noise,
                new byte[0],
                "{\"type\":\"approval.decided\",\"v\":1,".getBytes(UTF_8),
                "{\"type\":\"from.the_future\",\"v\":2}".getBytes(UTF_8));
        send(Arrays.stream(Topic.values())
                .map(topic -> new ProducerRecord<byte[], byte[]>(
                        partition(topic).topic(), payloads.get(random.nextInt(payloads.size()))))
                .toList());
    }

    private void send(List<ProducerRecord<byte[], byte[]>> records) throws InterruptedException, ExecutionException {
        try (var producer = new KafkaProducer<>(settings(), new ByteArraySerializer(), new ByteArraySerializer())) {
            for (var acknowledgement : records.stream().map(producer::send).toList()) acknowledgement.get();
        }
    }

    /** In all topics. */
    long recordCount() throws InterruptedException, ExecutionException {
        try (Admin admin = Admin.create(settings())) {
            return admin
                    .listOffsets(Arrays.stream(Topic.values())
                            .collect(Collectors.toMap(Topics::partition, topic -> OffsetSpec.latest())))
                    .all()
                    .get()
                    .values()
                    .stream()
                    .mapToLong(end -> end.offset())
                    .sum();
        }
    }

    String leaderOf(Topic topic) throws InterruptedException, ExecutionException {
        try (Admin admin = Admin.create(settings())) {
            String name = partition(topic).topic();
            return Cluster.brokerName(requireNonNull(admin.describeTopics(List.of(name))
                            .allTopicNames()
                            .get()
                            .get(name))
                    .partitions()
                    .get(0)
                    .leader()
                    .id());
        }
    }

    private Map<String, Object> settings() {
        return new HashMap<>(cluster.kafkaSettings());
    }
}
