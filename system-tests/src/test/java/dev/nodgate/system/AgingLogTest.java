package dev.nodgate.system;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Lists;
import dev.nodgate.cli.provision.DatabaseProvisioner;
import dev.nodgate.events.Service;
import dev.nodgate.events.Topic;
import dev.nodgate.system.support.Deployment;
import dev.nodgate.system.support.Evidence;
import dev.nodgate.system.support.Replica;
import dev.nodgate.system.support.Slow;
import dev.nodgate.system.support.SystemTest;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** On a deployment of its own, since it erases everything and then fills the log. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@Slow
class AgingLogTest extends SystemTest {
    private static Deployment own;

    @BeforeAll
    static void start() throws IOException {
        own = new Deployment().up();
    }

    @AfterAll
    static void stop() throws IOException {
        own.close();
    }

    @Test
    @Order(1)
    void aRetentionPeriodErasesOldContentButNoPolicy() throws IOException {
        String id = own.newAgent("old").ask("get_order", "{'note':'erasable'}").id();
        try (var unused = Replica.start(own, Service.AUDIT, Map.of("NODGATE_AUDIT_ERASE_AFTER", "2s"))) {
            await().until(() -> own.operator()
                    .get("/audit?action_id=" + id)
                    .json()
                    .at("/items/0/content")
                    .isNull());
        }
        assertThat(own.operator().get("/audit?type=policy.applied").body()).contains("small_refund");
        assertThat(Evidence.from(own).verify()).startsWith("0").doesNotContain(" 0 of them");
    }

    @Test
    @Order(2)
    void searchesAgreeWithTheLogAcrossIndexedSegments() throws Exception {
        try (var producer = producerAs(own.stack().kafkaSettings(Service.GATE.word()))) {
            int entries = 140_000;
            Instant start = Instant.parse("2020-01-01T00:00:00Z");
            for (List<Integer> pack :
                    Lists.partition(IntStream.range(0, entries).boxed().toList(), 5000)) {
                String lines = pack.stream()
                        .map(n -> "{\"type\":\"x\",\"at\":\"%s\",\"agent\":\"a%d\",\"tool\":\"t%d\",\"n\":%d}\n"
                                .formatted(start.plusSeconds(n), n % 100, n % 7, n))
                        .collect(joining());
                producer.send(new ProducerRecord<>(Topic.DEFAULT_PREFIX + Topic.ACTIVITY.word(), 0, "", lines))
                        .get();
            }
            await().until(() ->
                    own.operator().get("/audit/size").json().get("size").asLong() > entries);
            await().ignoreExceptions()
                    .untilAsserted(() ->
                            own.sqlAs(DatabaseProvisioner.ADMIN, "select 1 / (count(*) / 2) from audit.segments"));

            var found = new ArrayList<Integer>();
            for (String cursor = ""; cursor != null; ) {
                JsonNode page = own.operator()
                        .get("/audit?limit=30&agent=a3&tool=t5&from=" + start.plusSeconds(9000) + "&to="
                                + start.plusSeconds(138_000) + cursor)
                        .json();
                page.findValues("n").forEach(n -> found.add(0, n.asInt()));
                cursor = page.get("next").isNull()
                        ? null
                        : "&cursor=" + page.get("next").asText();
            }

            assertThat(found)
                    .isEqualTo(IntStream.range(9000, 138_000)
                            .filter(n -> n % 100 == 3 && n % 7 == 5)
                            .boxed()
                            .toList());
            assertThat(Evidence.from(own).verify()).startsWith("0 Verified");
        }
    }
}
