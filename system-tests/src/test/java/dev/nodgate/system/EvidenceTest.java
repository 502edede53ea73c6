package dev.nodgate.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nodgate.events.Service;
import dev.nodgate.events.Topic;
import dev.nodgate.events.json.Wire;
import dev.nodgate.system.support.Cli;
import dev.nodgate.system.support.Deployment;
import dev.nodgate.system.support.Evidence;
import dev.nodgate.system.support.SystemTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;

class EvidenceTest extends SystemTest {
    private String verifyReceipt(String receipt) throws IOException {
        Path file = Files.writeString(Files.createTempFile(Deployment.SCRATCH, "receipt", ".json"), receipt);
        Path key = Files.writeString(
                Files.createTempFile(Deployment.SCRATCH, "audit", ".key"),
                operator.get("/audit/key").body());
        return Cli.run("audit", "verify", file.toString(), "--key", key.toString())
                .output();
    }

    private String approvedInRun(String run, String note) {
        String id = operator.approve(
                agent, agent.ask("refund", "{'amount_usd':300,'note':'" + note + "'}", "'run':'" + run + "'"));
        operator.awaitTrail(id, "action.judged pending", "approval.queued pending", "approval.decided approved");
        return id;
    }

    @Test
    void aReceiptVerifiesAloneAndNamesThePoliciesAndGroups() throws IOException {
        String receipt =
                operator.get("/audit/receipts/" + approvedInRun("r", "é😀")).body();
        JsonNode decided = operator.only("/audit?type=approval.decided&agent=" + agent.name())
                .get("leaf");

        assertThat(verifyReceipt(receipt)).startsWith("Verified").contains("approval.decided");
        assertThat(verifyReceipt(receipt.replace("approved", "denied"))).startsWith("NOT verified");
        assertThat(verifyReceipt(receipt.replace("é", "e"))).startsWith("NOT verified");
        assertThat(decided.get("policies").toString()).contains("tests@1", "starter@1");
        assertThat(decided.get("groups")).isNotEmpty();
    }

    @Test
    void anErasureRemovesOnlyWhatWasPreviewedAndLeavesEveryProofValid() throws IOException {
        String run = UUID.randomUUID().toString();
        String personal = UUID.randomUUID() + "@example.com";
        String id = approvedInRun(run, personal + "\\u0000");
        String other = approvedInRun("another", run);
        Evidence before = Evidence.from(nodgate);

        assertThat(nodgate.cli("audit", "erase", "--run", run).output())
                .contains("3 entries, of 1 action.", "Nothing has been erased");
        for (String random : List.of("salt", "params_hash")) {
            String value = operator.get("/audit?action_id=" + other)
                    .json()
                    .findValue(random)
                    .asText();
            assertThat(operator.send("POST", "/audit/erasure-previews", "{'text':'" + value.substring(10, 26) + "'}")
                            .text("entries"))
                    .isEqualTo("0");
        }
        assertThat(nodgate.cli("audit", "erase", "--run", run, "--yes").status())
                .isEqualTo(2);
        assertThat(nodgate.cli("audit", "erase", "--yes", "--reason", "All of it")
                        .status())
                .isEqualTo(2);
        assertThat(operator.send("POST", "/audit/erasures", "{'agent':'" + agent.name() + "','rn':'x','reason':'r'}")
                        .status())
                .isEqualTo(400);
        assertThat(nodgate.cli("audit", "erase", "--text", personal, "--yes", "--reason", "A request to be forgotten")
                        .output())
                .contains("3 entries");

        Evidence after = Evidence.from(nodgate);
        assertThat(after.export()).content().doesNotContain(personal).contains("A request to be forgotten");
        assertThat(after.verify("--older", before.checkpoint().toString())).startsWith("0 Verified");
        assertThat(verifyReceipt(operator.get("/audit/receipts/" + id).body())).startsWith("Verified");
        assertThat(operator.get("/audit?action_id=" + other).body()).contains(run);
    }

    @Test
    void aSearchIsExportedSafelyAndTheExportIsLogged() {
        operator.awaitEachVerdictOnce(
                List.of(agent.ask("=cmd()", "{}").id(), agent.ask("read", "{}").id()));

        String csv = nodgate.cli(
                        "audit",
                        "export",
                        "--agent",
                        agent.name(),
                        "--outcome",
                        "pending",
                        "--format",
                        "CSV",
                        "--out",
                        "-")
                .output();

        assertThat(csv.lines()).first().asString().contains("\"agent\",\"tool\"");
        assertThat(csv).contains("\"'=cmd()\"").doesNotContain("\"read\"");
        assertThat(operator.get("/audit/export?tool=read&agent=" + agent.name())
                        .body()
                        .lines())
                .hasSize(1);
        assertThat(operator.get("/audit?type=audit.exported&limit=1")
                        .json()
                        .at("/items/0/content/filters/agent")
                        .asText())
                .isEqualTo(agent.name());
        assertThat(operator.get("/audit/export?from=yesterday").outcome()).isEqualTo("400 invalid_request");
    }

    @Test
    void theReportIsTheSameFromTheServiceAndFromAnExport() throws IOException {
        Consumer<String> report = id -> agent.gate()
                .post(
                        "/v1/actions/" + id + "/result",
                        "{\"agent\":\"" + agent.name() + "\",\"outcome\":\"succeeded\"}");
        report.accept(agent.ask("read", "{}").id());
        agent.claimRefund(operator.approve(agent, agent.askForRefund()));
        agent.claim(operator.approve(agent, agent.askForRefund()), "refund", "{'amount_usd':3000}");
        operator.decide(agent.askForRefund(), "deny", "No.");
        String invented = UUID.randomUUID().toString();
        report.accept(invented);

        JsonNode live = await().until(
                        () -> operator.get("/reports/weekly?agent=" + agent.name())
                                .json(),
                        json -> json.at("/overall/denied").asInt() == 1
                                && json.at("/overall/payload_changed").asInt() == 1
                                && json.at("/flags/unmatched_execute_count").asInt() > 0);
        JsonNode offline = Wire.mapper()
                .readTree(Cli.run(
                                "audit",
                                "report",
                                Evidence.from(nodgate).export().toString(),
                                "--json",
                                "--agent",
                                agent.name())
                        .output());

        assertThat(live.at("/flags/unmatched_execute").findValuesAsText("action_id"))
                .containsExactly(invented);
        assertThat(live.at("/overall/approval_rate").asDouble()).isEqualTo(2.0 / 3);
        assertThat(live.at("/overall/unreported_claims").asInt()).isOne();
        for (String part : List.of("overall", "by_tool", "by_rule", "by_approver", "flags"))
            assertThat(offline.get(part)).isEqualTo(live.get(part));
    }

    @Test
    void aReportThatArrivesBeforeItsVerdictIsNoLastingFlag() throws Exception {
        String event = "{\"type\":\"%s\",\"at\":\"" + Instant.now() + "\",\"action_id\":\"" + UUID.randomUUID()
                + "\",\"agent\":\"" + agent.name() + "\",\"outcome\":\"%s\"}";
        try (var producer = producerAs(nodgate.stack().kafkaSettings(Service.GATE.word()))) {
            for (var step : List.of(
                    Map.entry(event.formatted("action.reported", "failed"), 1),
                    Map.entry(event.formatted("action.judged", "allowed"), 0))) {
                producer.send(new ProducerRecord<>(Topic.DEFAULT_PREFIX + Topic.ACTIVITY.word(), step.getKey()))
                        .get();
                await().untilAsserted(() -> assertThat(operator.get("/reports/weekly?agent=" + agent.name())
                                .json()
                                .at("/flags/unmatched_execute_count")
                                .asInt(-1))
                        .isEqualTo(step.getValue()));
            }
        }
    }

    @Test
    void theSelftestPassesLeavesNoTraceInReportsAndCanFail() {
        Cli.Result passed = nodgate.cli("selftest");
        assertThat(passed.output()).endsWith("selftest ok\n");
        assertThat(passed.status()).isZero();
        String denied = operator.only("/audit?type=approval.decided&outcome=denied&tool=nodgate_selftest.deploy")
                .at("/leaf/action_id")
                .asText();
        assertThat(operator.get("/reports/weekly").body()).doesNotContain("selftest");
        assertThat(operator.get("/approvals/" + denied + "/slack-message").status())
                .isEqualTo(404);

        nodgate.apply("{name: meddler, agents: ['nodgate-selftest-*'], tools: {'*.read': block}}");
        Cli.Result failed = nodgate.cli("selftest");
        operator.send("DELETE", "/policies/meddler", "");

        assertThat(failed.status()).isOne();
        assertThat(failed.output()).contains("FAILED  tier assignment").doesNotContain("selftest ok");
        assertThat(operator.get("/policies?limit=1000").body()).doesNotContain("nodgate-selftest");
    }
}
