package dev.nodgate.system.promises;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import com.google.common.hash.Hashing;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.nodgate.cli.provision.DatabaseProvisioner;
import dev.nodgate.cli.provision.KafkaProvisioner;
import dev.nodgate.cli.stack.Host;
import dev.nodgate.cli.stack.Part;
import dev.nodgate.events.ActionEvent;
import dev.nodgate.events.Ids;
import dev.nodgate.events.Service;
import dev.nodgate.events.Status;
import dev.nodgate.events.Topic;
import dev.nodgate.events.json.Wire;
import dev.nodgate.system.support.Concurrently;
import dev.nodgate.system.support.Reply;
import dev.nodgate.system.support.Slow;
import dev.nodgate.system.support.SystemTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NoActionWithoutEvidenceTest extends SystemTest {
    private static final Pattern LINE =
            Pattern.compile("\\{\"leaf\":(\\{.*?\"content_hash\":\"(\\w{64})\"}),\"content\":(.*)}", Pattern.DOTALL);

    @Test
    void everyAnsweredVerdictIsLoggedOnceThoughAGateIsKilled() {
        Set<String> answered = ConcurrentHashMap.newKeySet();
        var done = new AtomicBoolean();
        var traffic = Concurrently.begin(() -> Concurrently.run(4, number -> {
            for (int call = 0; call < 5000 && !done.get(); call++) {
                try {
                    Reply reply = onReplica(number).ask("read", "{}");
                    if (reply.status() == 200) answered.add(reply.id());
                } catch (CompletionException gateIsDown) {
                    // No answer, so nothing is owed.
                }
                Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(30));
            }
            return number;
        }));

        try {
            await().until(() -> answered.size() > 50);
            nodgate.killAndAwait(Part.GATE);
            int before = answered.size();
            await().until(() -> answered.size() > before + 50);
        } finally {
            done.set(true);
            traffic.join();
        }

        operator.awaitEachVerdictOnce(answered);
    }

    @Test
    void theGateRidesOutAKafkaOutage() {
        var ids = new ArrayList<String>();
        nodgate.whilePaused(Part.KAFKA, () -> {
            for (int i = 0; i < 20; i++) ids.add(agent.ask("read", "{}").id());
        });

        operator.awaitEachVerdictOnce(ids);
    }

    @Test
    void aRepeatedRecordIsDroppedAndAnUnreadableOneIsSetAside() throws Exception {
        var event = new ActionEvent.Ended(
                Ids.next(), Instant.now(), Ids.next(), "a", "t", "r", Status.PENDING, Status.WITHDRAWN);
        String topic = KafkaProvisioner.EMBEDDED.nameOf(Topic.REQUESTS);
        try (var gate = producerAs(nodgate.stack().kafkaSettings("gate"))) {
            for (int i = 0; i < 2; i++) {
                var record = new ProducerRecord<String, String>(topic, new String(Wire.bytes(event), UTF_8));
                record.headers().add("ce_id", event.id().toString().getBytes(UTF_8));
                gate.send(record).get();
            }
            gate.send(new ProducerRecord<>(topic, "not an event")).get();
        }

        String later = operator.queued(agent.askForRefund().id()).id();
        operator.awaitTrail(later, "action.judged pending", "approval.queued pending");
        operator.awaitTrail(event.actionId().toString(), "action.ended withdrawn");
        assertThat(operator.get("/audit?type=record.unreadable").json().findValuesAsText("base64"))
                .containsExactly("bm90IGFuIGV2ZW50");
        await().until(() -> nodgate.metrics(Service.APPROVAL).contains("nodgate_inbox_set_aside_records 1.0"));
    }

    @Test
    void anyValidJsonReachesTheLogAndTheApproverIntact() {
        String params =
                "{'nul':'a\\u0000b','emoji':'😀','id':12345678901234567890123,'price':1.10,'zero':-0,'big':'%s'}"
                        .formatted("é😀x".repeat(130_000));
        String exact = "\"params\":" + params.replace('\'', '"');

        for (String tool : List.of("read", "send")) {
            String id = agent.ask(tool, params, "'reason':'\\u0000'").id();
            operator.awaitEachVerdictOnce(List.of(id));
            assertThat(operator.export().stream()
                            .filter(line -> line.contains(id))
                            .allMatch(line -> line.contains(exact)))
                    .isTrue();
            assertThat(operator.get("/audit?action_id=" + id).body().contains(exact))
                    .isTrue();
            if (tool.equals("send"))
                assertThat(operator.queued(id).body().contains(exact)).isTrue();
            agent.withdraw(id);
        }
    }

    @Test
    void eachExportedLeafHoldsTheHashOfItsContentAndNoProse() {
        operator.awaitEachVerdictOnce(List.of(
                agent.ask("read", "{'note':'erasable'}", "'reason':'erasable'").id()));

        for (String line : operator.export()) {
            Matcher parts = LINE.matcher(line);
            assertThat(parts.matches()).isTrue();
            // Other tests erase content from this log.
            if (parts.group(3).equals("null") && !line.contains(agent.name())) continue;
            assertThat(Hashing.sha256().hashString(parts.group(3), UTF_8)).hasToString(parts.group(2));
            assertThat(parts.group(1)).doesNotContain("erasable", "params");
        }
        assertThat(operator.get("/audit/export?size=2").body().lines()).hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "update audit.leaves set agent = 'x'", "delete from audit.leaves", "truncate audit.leaves",
                "update audit.contents set content = ''", "drop table audit.leaves", "select from gate.actions"
            })
    void theAuditRoleCanOnlyAppend(String statement) {
        assertThatThrownBy(() -> nodgate.sqlAs(DatabaseProvisioner.role(Service.AUDIT), statement))
                .isInstanceOfSatisfying(
                        SQLException.class,
                        denied -> assertThat(denied.getSQLState()).isEqualTo("42501"));
    }

    @Test
    @Slow
    void recordedSupportTrafficIsLoggedOnce() throws IOException {
        Path traffic = Host.home().resolve("../shared/data/traffic/support-agent.jsonl");
        assumeTrue(Files.exists(traffic));
        nodgate.apply(Files.readString(Host.home().resolve("examples/policies/customer-support.yaml")));

        List<Reply> replies = Files.readAllLines(traffic).stream()
                .map(line -> nodgate.gate().post("/v1/actions", "{\"agent\":\"support-recorded\"," + line.substring(1)))
                .toList();

        Multiset<String> outcomes = HashMultiset.create(Lists.transform(replies, Reply::outcome));
        System.out.println("Recorded support traffic: " + outcomes);
        assertThat(outcomes.elementSet()).containsExactlyInAnyOrder("allowed!", "pending");
        assertThat(outcomes.count("pending")).isLessThan(replies.size() / 25);
        operator.awaitEachVerdictOnce(Lists.transform(replies, Reply::id));
    }
}
