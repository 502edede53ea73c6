package dev.nodgate.system.promises;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.util.concurrent.Futures;
import dev.nodgate.cli.provision.DatabaseProvisioner;
import dev.nodgate.cli.stack.Part;
import dev.nodgate.events.Service;
import dev.nodgate.events.Topic;
import dev.nodgate.system.support.Agent;
import dev.nodgate.system.support.Concurrently;
import dev.nodgate.system.support.Deployment;
import dev.nodgate.system.support.Evidence;
import dev.nodgate.system.support.Replica;
import dev.nodgate.system.support.Reply;
import dev.nodgate.system.support.SystemTest;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** On a deployment of its own, since it spoils the log as the database's superuser. Each test repairs what it spoilt. */
class TheLogShowsTamperingTest extends SystemTest {
    private static Deployment own;
    private static Evidence earliest;

    @BeforeAll
    static void fillALog() throws IOException {
        own = new Deployment().up();
        Agent filler = own.newAgent("filler");
        // More than one tile, so that some entries are far from the tree's edge.
        own.operator()
                .awaitEachVerdictOnce(IntStream.range(0, 600)
                        .parallel()
                        .mapToObj(
                                n -> filler.ask("get_order", "{'n':" + n + "}").id())
                        .toList());
        earliest = Evidence.from(own);
    }

    @AfterAll
    static void stop() throws IOException {
        own.close();
    }

    private static void asSuperuser(String statement) throws SQLException {
        own.sqlAs(DatabaseProvisioner.ADMIN, statement);
    }

    private static JsonNode verifyInFull() {
        own.operator().send("POST", "/audit/verifications", "");
        return await().until(
                        () -> own.operator().get("/audit/status").json(),
                        status -> !status.get("verifying").asBoolean())
                .get("verification");
    }

    private static String checkpointStatus() {
        Reply reply = own.operator().get("/audit/checkpoint");
        return reply.status() == 200 ? "signed" : reply.outcome();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            update audit.leaves set leaf = replace(encode(leaf, 'escape'), 'allowed', 'blocked')::bytea where seq = 50 | do not give the root
            update audit.leaves set leaf = (select leaf from kept_leaves where seq = 101 - leaves.seq) where seq in (50, 51) | does not match its hash
            update audit.contents set content = '{}' where seq = 50 | does not match its hash
            delete from audit.contents where seq = 50 | no erasure
            delete from audit.contents where seq = 50; insert into audit.leaves (seq, at, type, in_session, leaf) values (1000000000, now(), 'audit.erased', false, '{"type":"audit.erased","entries":[{"first":50,"last":50}]}') | no erasure
            delete from audit.leaves where seq = 50 | deleted or cut off
            """)
    void anAuditorAndTheServiceBothSeeIt(String tampering, String finding) throws Exception {
        asSuperuser(
                "create table kept_leaves as select * from audit.leaves where seq in (50, 51); create table kept_contents as select * from audit.contents where seq = 50");
        asSuperuser(tampering);
        try {
            long size = Long.parseLong(Files.readAllLines(earliest.checkpoint()).get(1));
            Path export = Files.writeString(
                    Deployment.SCRATCH.resolve("tampered.jsonl"),
                    own.operator().get("/audit/export?size=" + size).body());

            assertThat(new Evidence(export, earliest.checkpoint(), earliest.key()).verify())
                    .startsWith("1 NOT verified")
                    .contains(finding);
            assertThat(verifyInFull().get("failure").asText()).contains(finding);
            assertThat(checkpointStatus()).isEqualTo("409 signing_refused");
        } finally {
            asSuperuser("""
                    begin; delete from audit.leaves where seq in (50, 51, 1000000000); delete from audit.contents where seq = 50;
                    insert into audit.leaves table kept_leaves; insert into audit.contents table kept_contents; drop table kept_leaves, kept_contents; commit""");
            assertThat(verifyInFull().has("failure")).isFalse();
        }
        assertThat(checkpointStatus()).isEqualTo("signed");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "update audit.subtrees set hash = sha256(hash)",
                "update audit.tree set size = 1, edge = sha256('')"
            })
    void theServiceRefusesToSignOverARewrittenOrShortenedHistoryEvenAfterARestart(String rewriting)
            throws SQLException {
        String before = own.operator().get("/audit/checkpoint").body();
        asSuperuser("create table kept_tree as table audit.tree; create table kept_subtrees as table audit.subtrees; "
                + rewriting);
        try {
            own.killAndAwait(Part.AUDIT);

            assertThat(own.operator().get("/audit/checkpoint").text("detail"))
                    .contains("contradicts its last checkpoint");
            assertThat(own.data().root().resolve("audit/checkpoint")).hasContent(before);
            assertThat(own.metrics(Service.AUDIT)).contains("nodgate_audit_signing_refused 1.0");
        } finally {
            asSuperuser("""
                    begin; delete from audit.tree; delete from audit.subtrees;
                    insert into audit.tree table kept_tree; insert into audit.subtrees table kept_subtrees; drop table kept_tree, kept_subtrees; commit""");
        }
        assertThat(checkpointStatus()).isEqualTo("signed");
    }

    @Test
    void anOlderCheckpointProvesGrowthAcrossANewKeyAndASecondReplica() throws IOException {
        assertThat(own.cli("audit", "rotate-key").status()).isZero();
        Agent busy = own.newAgent("busy");
        var ids = new ArrayList<String>();
        try (var second = Replica.start(own, Service.AUDIT, Map.of())) {
            ids.add(busy.ask("get_order", "{}").id());
            own.whilePaused(Part.AUDIT, () -> {
                long before = signedSize();
                ids.addAll(Concurrently.run(20, n -> busy.ask("get_order", "{}").id()));
                await().until(() ->
                        signedSize() >= before + 20 && second.process().isAlive());
            });
        }
        own.operator().awaitEachVerdictOnce(ids);
        Evidence later = Evidence.from(own);

        assertThat(later.verify("--older", earliest.checkpoint().toString()))
                .startsWith("0 Verified")
                .contains("only grown");
        assertThat(new Evidence(later.export(), later.checkpoint(), earliest.key()).verify())
                .startsWith("1")
                .contains("not signed by this key");
        assertThat(new Evidence(later.export(), earliest.checkpoint(), later.key()).verify())
                .startsWith("1")
                .contains("more entries");
    }

    private static long signedSize() {
        try {
            return Long.parseLong(Files.readAllLines(own.data().root().resolve("audit/checkpoint"))
                    .get(1));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Test
    void aHoleInATopicIsLogged() throws Exception {
        String topic = Topic.DEFAULT_PREFIX + Topic.VOTES.word();
        try (var producer = producerAs(own.stack().kafkaSettings(Service.NOTIFY.word()));
                var admin = Admin.create(new HashMap<>(own.stack().kafkaSettings(Service.AUDIT.word())))) {
            // Its old process may have a fetch waiting, so the record is lost while a new one starts.
            ProcessHandle old = own.process(Part.AUDIT);
            own.whilePaused(Part.AUDIT, () -> {
                long lost = Futures.getUnchecked(producer.send(new ProducerRecord<>(topic, 0, "", "lost")))
                        .offset();
                Futures.getUnchecked(admin.deleteRecords(
                                Map.of(new TopicPartition(topic, 0), RecordsToDelete.beforeOffset(lost + 1)))
                        .all());
                old.destroyForcibly();
            });
            producer.send(new ProducerRecord<>(topic, 0, "", "kept")).get();
        }

        assertThat(own.operator()
                        .only("/audit?type=audit.hole")
                        .at("/leaf/hole/topic")
                        .asText())
                .isEqualTo(topic);
        assertThat(own.operator().get("/audit/status").text("holes")).isEqualTo("1");
    }
}
