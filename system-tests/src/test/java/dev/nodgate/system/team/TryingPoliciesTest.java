package dev.nodgate.system.team;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.nodgate.api.ReplayReport;
import dev.nodgate.events.json.Wire;
import dev.nodgate.system.support.Agent;
import dev.nodgate.system.support.Deployment;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class TryingPoliciesTest extends TeamTest {
    private final Agent tried = nodgate.newAgent("tried");

    private String policy(String more) {
        return "name: %s\nagents: [%1$s]\n%s".formatted(tried.name(), more);
    }

    @Test
    void aReplayShowsWhatChangesWhatIsMaskedAndTheLoad() throws IOException {
        nodgate.apply(
                policy(
                        "tools: {send: approve, give: auto, wire: {tier: approve, approvers: {group: board, count: 2}}, charge: {tier: auto, redact: [params.card]}}"));
        var ids = new ArrayList<String>();
        for (int usd : List.of(40, 40, 40, 20, 1))
            ids.add(tried.ask("give", "{'usd':" + usd + "}").id());
        ids.add(tried.ask("send", "{'to':'anyone'}").id());
        ids.add(tried.ask("wire", "{}").id());
        ids.add(tried.ask("charge", "{'card':'4111111111111111'}").id());
        ids.add(tried.ask("give", "{'usd':0,'password':'not read by any rule'}").id());
        ids.forEach(id -> await().until(() -> !operator.trail(id).isEmpty()));
        ids.forEach(tried::withdraw);
        Path candidate = Files.writeString(Deployment.SCRATCH.resolve(tried.name() + ".yaml"), policy("""
                mode: shadow
                tools:
                  send: auto
                  wire: {tier: approve, approvers: {group: board, count: 1}}
                  give: {tier: budgeted, budget: {sum: params.usd, limit: 100, per: agent, window: 1h}}
                  charge: {tier: auto, rules: [{name: test-card, when: "params.card.startsWith('4111')", tier: block}]}
                """));

        ReplayReport report = Wire.read(
                nodgate.cli("policy", "replay", candidate.toString(), "--json")
                        .output()
                        .getBytes(UTF_8),
                ReplayReport.class);

        assertThat(report.changes())
                .extracting(change -> "%s %s %d".formatted(change.loosened(), change.tool(), change.calls()))
                .containsExactlyInAnyOrder("true send 1", "true wire 1", "false give 2")
                .endsWith("false give 2");
        assertThat(report.changes().get(2).examples())
                .extracting(example -> example.actionId().toString())
                .containsExactly(ids.get(2), ids.get(4));
        assertThat(report.maskedExamples())
                .extracting(ReplayReport.Example::tool)
                .containsExactly("charge");
        assertThat(report.candidate().requests()).isEqualTo(report.today().requests() + 1);
        assertThat(report.candidate().groups()).contains(new ReplayReport.GroupLoad("board", 1, 1));
        assertThat(nodgate.cli("policy", "replay", candidate.toString()).output())
                .containsSubsequence("LOOSENED", "tightened 2 of give", "1 cannot be judged", "for board");
        assertThat(operator.send("POST", "/policy-replays", "name: x\ntols: {}").body())
                .contains("invalid_policy", "\"line\":2");
        assertThat(tried.ask("give", "{'usd':1000}").outcome()).isEqualTo("allowed!");
    }

    @Test
    void aShadowPolicyIsSummedUpAndChangesNothing() {
        nodgate.apply(policy("mode: shadow\ntools: {get_order: block, get_user: auto}"));

        for (String tool : List.of("get_user", "get_order", "get_order"))
            assertThat(tried.ask(tool, "{}").outcome()).isEqualTo("allowed!");

        await().until(() -> operator.get("/reports/shadow?policy=" + tried.name())
                .json()
                .findValuesAsText("calls")
                .equals(List.of("2", "1")));
        assertThat(nodgate.cli("policy", "shadow", tried.name()).output())
                .containsPattern("get_order +auto +block +get_order +2");
    }
}
