package dev.nodgate.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Stopwatch;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import dev.nodgate.cli.OperatorClient;
import dev.nodgate.system.support.Cli;
import dev.nodgate.system.support.Concurrently;
import dev.nodgate.system.support.Reply;
import dev.nodgate.system.support.SystemTest;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class AgentApiTest extends SystemTest {
    @Test
    void eachTierGetsItsVerdict() {
        assertThat(agent.ask("get_order", "{}").outcome()).isEqualTo("allowed!");
        assertThat(agent.ask("refund", "{'amount_usd':20}").outcome()).isEqualTo("allowed!");
        assertThat(agent.ask("drop_database", "{}").outcome()).isEqualTo("blocked");
        assertThat(agent.ask("unheard_of", "{}").outcome()).isEqualTo("pending");
        assertThat(agent.ask("explained", "{}", "'reason':'r'").text("message"))
                .contains("lacks required fields: rollback");
        assertThat(agent.ask("explained", "{}", "'reason':'r'", "'rollback':'r'")
                        .outcome())
                .isEqualTo("allowed!");
    }

    @Test
    void aDelayHoldsTheAnswer() {
        var clock = Stopwatch.createStarted();

        assertThat(agent.ask("slow", "{}").outcome()).isEqualTo("allowed!");
        assertThat(clock.elapsed()).isGreaterThanOrEqualTo(Duration.ofSeconds(1));
    }

    @Test
    void aRequestCarriesEverythingThatTheAgentGave() {
        Reply asked = agent.withKey("\"key-1\"")
                .ask(
                        "refund",
                        "{'amount_usd':300}",
                        "'target':'T'",
                        "'preview':'P'",
                        "'reason':'R'",
                        "'evidence':'E'",
                        "'rollback':'B'");

        Reply request = operator.queued(asked.id());

        assertThat(Stream.of("target", "preview", "reason", "evidence", "rollback", "idempotency_key", "tier", "rule")
                        .map(request::text))
                .containsExactly("T", "P", "R", "E", "B", "key-1", "approve", "large-refund");
        assertThat(Duration.between(Instant.parse(request.text("created_at")), Instant.parse(asked.text("expires_at"))))
                .hasMinutes(10);
        await().until(() -> operator.get("/approvals/" + asked.id() + "/slack-message")
                .body()
                .contains("approve_agent_action"));
    }

    @Test
    void aWaitEndsWithTheRequestStillPendingOrWhenItIsWithdrawn() {
        String id = agent.gate()
                .post("/v1/actions?wait=1", agent.body("send", "{}"))
                .id();
        CompletableFuture<Reply> waiting = Concurrently.begin(() -> onReplica(1).waitFor(id));

        assertThat(agent.gate().get("/v1/actions/" + id + "?wait=1").outcome()).isEqualTo("pending");
        assertThat(agent.withdraw(id).outcome()).isEqualTo("withdrawn");
        assertThat(waiting.join().outcome()).isEqualTo("withdrawn");
        assertThat(agent.withdraw(operator.approve(agent, agent.askForRefund())).outcome())
                .isEqualTo("409 not_pending");
        await().until(() ->
                !operator.get("/approvals/" + id + "/slack-message").body().contains("agent_action"));
    }

    @Test
    void budgetsHoldUnderConcurrencyAcrossReplicas() {
        List<String> outcomes = Concurrently.run(
                60, number -> onReplica(number).ask("add_note", "{}").outcome());

        assertThat(Collections.frequency(outcomes, "allowed!")).isEqualTo(20);
        assertThat(Collections.frequency(outcomes, "pending")).isEqualTo(40);
    }

    @Test
    void aCallOverAnyBudgetSpendsFromNone() {
        BiFunction<String, String, String> tip = (run, usd) ->
                agent.ask("tip", "{'usd':" + usd + "}", "'run':'" + run + "'").outcome();

        assertThat(tip.apply("a", "0.1")).isEqualTo("allowed!");
        assertThat(tip.apply("a", "0.21")).isEqualTo("pending");
        assertThat(tip.apply("a", "0.2")).isEqualTo("allowed!");
        assertThat(tip.apply("b", "0.3")).isEqualTo("pending");
        assertThat(tip.apply("b", "-1")).isEqualTo("pending");
        assertThat(tip.apply("b", "0.2")).isEqualTo("allowed!");
    }

    @Test
    void aWindowSlides() {
        assertThat(Concurrently.run(2, number -> agent.ask("ping", "{}").outcome()))
                .containsExactlyInAnyOrder("allowed!", "pending");

        await().pollInterval(Duration.ofSeconds(1))
                .until(() -> agent.ask("ping", "{}").outcome().equals("allowed!"));
    }

    @Test
    void anIdempotencyKeyGivesOneActionAndSpendsOnce() {
        List<Reply> replies =
                Concurrently.run(10, number -> onReplica(number).withKey("k").ask("tip", "{'usd':0.2}"));

        assertThat(replies).extracting(Reply::id).containsOnly(replies.get(0).id());
        assertThat(replies).extracting(Reply::outcome).containsOnly("allowed!");
        assertThat(replies).filteredOn(reply -> !reply.json().has("replayed")).hasSize(1);
        assertThat(agent.withKey("k").ask("tip", "{'usd':0.1}").outcome()).isEqualTo("422 idempotency_key_reused");
        assertThat(nodgate.newAgent("test")
                        .withKey("k")
                        .ask("tip", "{'usd':0.1}")
                        .outcome())
                .isEqualTo("allowed!");
        assertThat(agent.ask("tip", "{'usd':0.1}").outcome()).isEqualTo("allowed!");
    }

    @Test
    void aReplayShowsWhereTheRequestNowStands() {
        operator.approve(agent, agent.withKey("k").askForRefund());

        assertThat(agent.withKey("k").askForRefund().outcome()).isEqualTo("approved");
    }

    @Test
    void limitsAreExact() {
        IntFunction<String> sized = bytes ->
                "{'a':'" + "x".repeat(bytes - agent.body("read", "{'a':''}").length()) + "'}";
        IntFunction<String> nested = depth -> "{'a':" + "[".repeat(depth - 2) + "]".repeat(depth - 2) + "}";

        assertThat(agent.ask("read", sized.apply(1 << 20)).outcome()).isEqualTo("allowed!");
        assertThat(agent.ask("read", sized.apply((1 << 20) + 1)).outcome()).isEqualTo("413 too_large");
        assertThat(agent.ask("read", nested.apply(64)).outcome()).isEqualTo("allowed!");
        assertThat(agent.ask("read", nested.apply(65)).outcome()).isEqualTo("400 too_deep");
        assertThat(agent.ask("é".repeat(128), "{}").outcome()).isEqualTo("pending");
        assertThat(agent.ask("é".repeat(128) + "x", "{}").outcome()).isEqualTo("400 invalid_request");
        assertThat(agent.withKey("k".repeat(257)).ask("read", "{}").outcome()).isEqualTo("400 invalid_request");
        assertThat(agent.gate().post("/v1/actions", "").outcome()).isEqualTo("400 invalid_json");
        assertThat(agent.gate().get("/v1/actions/nonsense").outcome()).isEqualTo("404 not_found");
        assertThat(agent.gate()
                        .post("/v1/actions?wait=soon", agent.body("read", "{}"))
                        .outcome())
                .isEqualTo("400 invalid_request");
    }

    @Test
    void anAgentMayHaveAHundredRequestsWaiting() {
        List<Reply> replies = Concurrently.run(101, number -> onReplica(number).askForRefund());

        Reply refused = Iterables.getOnlyElement(Iterables.filter(replies, reply -> reply.status() != 200));
        assertThat(refused.outcome()).isEqualTo("429 too_many_pending");
        assertThat(refused.headers().firstValue("Retry-After")).isPresent();
        assertThat(refused.headers().firstValue("Content-Type")).contains("application/problem+json");
        await().untilAsserted(() -> assertThat(
                        new OperatorClient(nodgate.data().dashboard()).approvals("pending", agent.name()))
                .hasSize(100));
        String first = "/approvals?status=pending&limit=60&agent=" + agent.name();
        Reply second = operator.get(first + "&cursor=" + operator.get(first).text("next"));
        assertThat(second.json().get("items")).hasSize(40);
        assertThat(second.json().get("next").isNull()).isTrue();
    }

    @Test
    void secretsReachNoLogPageOrTable() throws IOException {
        String secret = "s3cret" + System.nanoTime();
        String card = "4111" + System.nanoTime();
        String params = "{'password':'%s','card':'%s'}".formatted(secret, card);

        Reply asked = agent.ask("charge", params, "'reason':'Use " + secret + " for " + card + "'");
        String id = operator.approve(agent, asked);

        assertThat(asked.text("params_hash")).startsWith("hmac-sha256:");
        assertThat(agent.claim(id, "charge", params).outcome()).isEqualTo("claimed!");
        assertThat(agent.claim(id, "charge", params).outcome()).isEqualTo("409 already_claimed");
        await().until(() -> operator.trail(id).size() == 5);
        assertThat(operator.queued(id).text("reason")).isEqualTo("Use [masked] for [masked]");
        Path data = nodgate.stack().data().root();
        Cli.Result found = Cli.startCommand(
                        Map.of(), List.of("grep", "-rls", "-e", secret, "-e", card, data.toString()))
                .finish();
        assertThat(found.output()).isEmpty();
        assertThat(Cli.startCommand(Map.of(), List.of("grep", "-rls", "Use .masked. for", data.toString()))
                        .finish()
                        .output())
                .contains("kafka");
    }

    @Test
    void theOpenApiDocumentDescribesEveryFieldOfAnAnswer() {
        Reply asked = agent.withKey("k").ask("send", "{}", "'extra':1");
        operator.approve(agent, asked);

        JsonNode described =
                agent.gate().get("/q/openapi?format=json").json().at("/components/schemas/Answer/properties");

        assertThat(agent.withKey("k").ask("send", "{}").json().fieldNames())
                .toIterable()
                .hasSizeGreaterThan(12)
                .isSubsetOf(ImmutableList.copyOf(described.fieldNames()));
    }
}
