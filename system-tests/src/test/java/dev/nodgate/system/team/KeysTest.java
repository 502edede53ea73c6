package dev.nodgate.system.team;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.nodgate.system.support.Agent;
import dev.nodgate.system.support.Concurrently;
import dev.nodgate.system.support.Http;
import dev.nodgate.system.support.Operations;
import dev.nodgate.system.support.Replica;
import dev.nodgate.system.support.Reply;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class KeysTest extends TeamTest {
    private Reply issueFor(Agent owned) {
        return change("POST", "/keys", "{'agents':['" + owned.name() + "*'],'owner':'the-owner'}");
    }

    private Agent holding(Reply key, Agent who) {
        return who.via(who.gate().bearing(key.text("token")));
    }

    @Test
    void aKeySpeaksOnlyForItsOwnAgentsOnEveryRoute() {
        Agent own = holding(issueFor(agent), agent);
        Agent other = nodgate.newAgent("test");
        Agent impostor = other.via(own.gate());
        Reply theirs = other.askForRefund();
        String plan = other.plan("Theirs", "src/**").id();
        String session = other.gate()
                .post("/v1/sessions", "{\"agent\":\"" + other.name() + "\",\"kind\":\"x\"}")
                .id();
        Http key = own.gate();

        assertThat(own.ask("read", "{}").outcome()).isEqualTo("allowed!");
        assertThat(List.of(
                        impostor.ask("read", "{}"),
                        impostor.claimRefund(theirs.id()),
                        impostor.plan("Mine", "src/**"),
                        key.post(
                                "/v1/actions/" + theirs.id() + "/result",
                                impostor.body("x", "{}", "'outcome':'failed'")),
                        key.post("/v1/violations", impostor.body("x", "{}")),
                        key.post("/v1/write-checks", impostor.body("x", "{}")),
                        key.post("/v1/sessions", impostor.body("x", "{}"))))
                .extracting(Reply::outcome)
                .containsOnly("403 wrong_agent");
        assertThat(List.of(
                        own.waitFor(theirs.id()),
                        own.withdraw(theirs.id()),
                        key.get("/v1/plans/" + plan),
                        key.post("/v1/sessions/" + session + "/heartbeat", ""),
                        key.send("DELETE", "/v1/sessions/" + session, "")))
                .extracting(Reply::outcome)
                .containsOnly("404 not_found");
        String hookCall = "{\"hook_event_name\":\"PreToolUse\",\"tool_name\":\"read\",\"tool_input\":{}}";
        assertThat(key.with("Nodgate-Agent", other.name())
                        .post("/v1/hooks/claude-code", hookCall)
                        .body())
                .contains("deny", "may speak only for");

        operator.approve(other, theirs);
        assertThat(own.claimRefund(theirs.id()).outcome()).isEqualTo("409 not_approved");
        assertThat(other.claimRefund(theirs.id()).outcome()).isEqualTo("claimed!");
        assertThat(new Operations(operator.dashboard()
                                .bearing(key.headers().get("Authorization").substring(7)))
                        .get("/keys")
                        .status())
                .isEqualTo(401);
        operator.send("POST", "/plans/" + plan + "/decision", "{'verdict':'deny'}");
    }

    @Test
    void aTokenIsShownOnceRotatedAndRevokedOnEveryReplica() {
        Reply first = issueFor(agent);
        Reply second = change("POST", "/keys/" + first.id() + "/rotation", "{'overlap_minutes':5}");
        assertThat(outcomesWith(first, second)).containsExactly("allowed!", "allowed!", "allowed!", "allowed!");

        Reply third = change("POST", "/keys/" + first.id() + "/rotation", "");
        assertThat(outcomesWith(first, second)).containsOnly("401 unauthorized");
        String leak = holding(third, agent)
                .ask("read", "{'note':'" + third.text("token") + "'}")
                .id();

        change("DELETE", "/keys/" + first.id(), "");
        assertThat(outcomesWith(third)).containsOnly("401 unauthorized");
        operator.awaitTrail(leak, "action.judged allowed");
        assertThat(operator.get("/audit?action_id=" + leak).body()).contains(first.id());
        await().until(() -> operator.get("/audit?type=key.revoked").body().contains(first.id()));
        assertThat(operator.get("/keys").body()
                        + operator.get("/audit?limit=100").body())
                .contains("key.issued", "key.rotated")
                .doesNotContain("ngk_");
    }

    @Test
    void aKeyThatIsRevokedWhileItsHookWaitsGetsNoGoAhead() {
        Reply key = issueFor(agent);
        Http hook = holding(key, agent).gate().with("Nodgate-Agent", agent.name());
        var waiting = Concurrently.begin(() -> hook.post(
                "/v1/hooks/claude-code",
                "{\"hook_event_name\":\"PreToolUse\",\"tool_name\":\"send\",\"tool_input\":{}}"));
        Reply request =
                operator.queued(operator.pendingOf(agent.name()).get("id").asText());

        change("DELETE", "/keys/" + key.id(), "");
        operator.decide(request, "approve", "");

        assertThat(waiting.join().body()).contains("deny", "revoked");
    }

    private List<String> outcomesWith(Reply... keys) {
        return Arrays.stream(keys)
                .flatMap(key -> IntStream.range(0, 2)
                        .mapToObj(n ->
                                holding(key, onReplica(n)).ask("read", "{}").outcome()))
                .toList();
    }

    @Test
    void theSharedTokenCanBeTurnedOffAndANewReplicaKnowsIt() throws IOException {
        String token = nodgate.cli("keys", "issue", agent.name())
                .output()
                .lines()
                .skip(1)
                .findFirst()
                .orElseThrow()
                .replace("NODGATE_TOKEN=", "");
        try {
            assertThat(nodgate.cli("keys", "shared-token", "off").output()).contains("is off");
            try (var fresh = Replica.start(nodgate, Map.of())) {
                awaitBothGates();
                for (Http gate : List.of(nodgate.gate(), secondGate, fresh.http())) {
                    assertThat(agent.via(gate).ask("read", "{}").outcome()).isEqualTo("401 unauthorized");
                    assertThat(agent.via(gate.bearing(token)).ask("read", "{}").outcome())
                            .isEqualTo("allowed!");
                }
            }
            assertThat(nodgate.cli("selftest").output())
                    .contains("the shared token is off", "nodgate-selftest-*")
                    .doesNotContain("A policy");
        } finally {
            change("PUT", "/shared-token", "{'enabled':true}");
        }
    }
}
