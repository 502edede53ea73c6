package dev.nodgate.kit.messaging;

import dev.nodgate.events.Topic;
import dev.nodgate.kit.Background;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;

/** Hands this replica each new record of a topic, for state that lives in memory and can be loaded afresh. */
@Singleton
public class Tail {
    private final Kafka kafka;
    private final Background background;

    Tail(Kafka kafka, Background background) {
        this.kafka = kafka;
        this.background = background;
    }

    /** Calls {@code afterGap} whenever records may have been missed, as at the start */
    public void follow(Topic topic, Duration gather, Runnable afterGap, Consumer<Delivery> listener) {
        var sink = new TopicReader.Sink() {
            @Override
            public void seek(KafkaConsumer<String, byte[]> consumer) {
                consumer.endOffsets(consumer.assignment()).forEach(consumer::seek);
                afterGap.run();
            }

            @Override
            public void accept(ConsumerRecords<String, byte[]> records) {
                records.forEach(record -> listener.accept(Delivery.of(record)));
            }
        };
        background.repeat("tail-" + topic.word(), Duration.ZERO, new TopicReader(kafka, Set.of(topic), gather, sink));
    }
}
