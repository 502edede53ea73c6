package dev.nodgate.kit.messaging;

import dev.nodgate.events.Topic;
import dev.nodgate.kit.Background;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.PartitionInfo;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Reads every partition of some topics. After any failure it starts again from the positions that it is given. */
final class TopicReader implements Background.Task {
    private static final Duration TIMEOUT = Duration.ofSeconds(5);

    interface Sink {
        void seek(KafkaConsumer<String, byte[]> consumer);

        void accept(ConsumerRecords<String, byte[]> records);
    }

    private final Kafka kafka;
    private final Set<Topic> topics;
    private final Duration gather;
    private final Sink sink;
    private @Nullable KafkaConsumer<String, byte[]> consumer;
    private boolean positioned;
    private final AtomicLong read = new AtomicLong();
    private volatile long lag;
    private volatile @Nullable Instant behindSince;

    TopicReader(Kafka kafka, Set<Topic> topics, Duration gather, Sink sink) {
        this.gather = gather;
        this.kafka = kafka;
        this.topics = topics;
        this.sink = sink;
    }

    /** Records not yet read, as of the last fetch. */
    long lag() {
        return lag;
    }

    /** The age of the records that it is working on; zero once it has caught up. */
    double lagSeconds() {
        Instant since = behindSince;
        return since == null ? 0 : Duration.between(since, Instant.now()).toMillis() / 1000.0;
    }

    /** Records handled since this process started. */
    long read() {
        return read.get();
    }

    @Override
    public void run() throws InterruptedException {
        if (consumer == null) consumer = kafka.consumer();
        if (!positioned) {
            consumer.assign(partitions(consumer));
            sink.seek(consumer);
        }
        positioned = false;
        ConsumerRecords<String, byte[]> records = consumer.poll(TIMEOUT);
        if (!records.isEmpty()) {
            behindSince = Instant.ofEpochMilli(records.iterator().next().timestamp());
            sink.accept(records);
        }
        read.addAndGet(records.count());
        long behind = 0;
        for (TopicPartition partition : consumer.assignment())
            behind += consumer.currentLag(partition).orElse(0);
        lag = behind;
        if (behind == 0) behindSince = null;
        positioned = true;
        if (behind == 0 && !records.isEmpty()) Thread.sleep(gather.toMillis());
    }

    private List<TopicPartition> partitions(KafkaConsumer<String, byte[]> reader) {
        var partitions = new ArrayList<TopicPartition>();
        for (Topic topic : topics) {
            String name = kafka.nameOf(topic.word());
            List<PartitionInfo> found = reader.partitionsFor(name, TIMEOUT);
            if (found.isEmpty()) throw new IllegalStateException("Kafka has no topic " + name);
            for (PartitionInfo partition : found) partitions.add(new TopicPartition(name, partition.partition()));
        }
        return partitions;
    }
}
