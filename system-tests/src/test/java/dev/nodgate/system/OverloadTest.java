package dev.nodgate.system;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.nodgate.system.support.Agent;
import dev.nodgate.system.support.Concurrently;
import dev.nodgate.system.support.Replica;
import dev.nodgate.system.support.Reply;
import dev.nodgate.system.support.SystemTest;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** On a gate of its own, with a small heap and few places. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class OverloadTest extends SystemTest {
    private static Replica small;

    @BeforeEach
    void start() throws IOException {
        if (small != null) return;
        small = Replica.start(
                nodgate,
                Map.of(
                        "_JAVA_OPTIONS",
                        "-Xms64m -Xmn32m -Xmx192m",
                        "NODGATE_GATE_MAX_CALLS_IN_PROGRESS",
                        "12",
                        "NODGATE_GATE_MAX_CALLS_IN_PROGRESS_PER_AGENT",
                        "4"));
    }

    @AfterAll
    static void stop() {
        if (small != null) small.close();
    }

    @Test
    @Order(1)
    void aNoisyAgentIsRefusedAndAQuietOneIsServed() {
        Agent noisy = agent.via(small.http());
        var replies = new ConcurrentLinkedQueue<Reply>();
        var flood = Concurrently.begin(() -> Concurrently.run(40, n -> replies.add(noisy.ask("slower", "{}"))));
        await().until(() -> !replies.isEmpty());
        Reply quiet = nodgate.newAgent("test").via(small.http()).ask("slow", "{}");
        flood.join();

        assertThat(quiet.outcome()).isEqualTo("allowed!");
        assertThat(replies.stream().map(Reply::outcome).distinct())
                .containsExactlyInAnyOrder("allowed!", "429 too_many_calls");
        assertThat(replies)
                .filteredOn(reply -> reply.status() != 200)
                .allMatch(reply -> reply.headers().firstValue("Retry-After").isPresent());
        assertThat(noisy.ask("read", "{}").outcome()).isEqualTo("allowed!");
    }

    @Test
    @Order(2)
    void bodiesThatSwellOnceParsedAreShedAndItRecovers() {
        String dense = "{'values':[" + "[],".repeat(330_000) + "0]}";
        List<Reply> replies = Concurrently.run(
                30, n -> nodgate.newAgent("test").via(small.http()).ask("slow", dense));

        assertThat(replies)
                .extracting(Reply::outcome)
                .contains("503 overloaded")
                .isSubsetOf("allowed!", "503 overloaded");
        assertThat(agent.via(small.http()).ask("read", dense).outcome()).isEqualTo("allowed!");
    }

    @Test
    @Order(3)
    void costlyInputIsRefusedOrGoesToPeople() {
        Agent hostile = coder.via(small.http());
        nodgate.apply(
                "{name: %s, agents: [%1$s], tools: {sort: {tier: auto, rules: [{name: cubic, tier: approve, when: \"params.a.exists(x, params.a.exists(y, params.a.exists(z, x + y + z < 0)))\"}]}}}"
                        .formatted(coder.name()));
        nodgate.awaitAuthority(small.http());

        assertThat(hostile.ask("read", "{'a':'" + "x".repeat(8 << 20) + "'}").outcome())
                .isEqualTo("413 too_large");
        assertThat(hostile.ask("read", "{'a':" + "[".repeat(500_000)).status()).isEqualTo(400);
        var asked = new ArrayList<>(List.of(hostile.ask("sort", "{'a':[" + "1,".repeat(50_000) + "1]}")));
        for (String piece : List.of("$(", "a|", "{a,b}", "cp a b;", "eval "))
            asked.add(hostile.ask("shell", "{'command':'" + piece.repeat(900_000 / piece.length()) + "'}"));
        assertThat(asked).extracting(Reply::outcome).containsOnly("pending");
        asked.forEach(reply -> hostile.withdraw(reply.id()));

        String bomb = IntStream.range(0, 30)
                .mapToObj(n -> "  v%d: &v%1$d [*v%d, *v%2$d, *v%2$d]\n".formatted(n + 1, n))
                .collect(joining("", "name: bomb\nvars:\n  v0: &v0 [1]\n", ""));
        assertThat(operator.send("PUT", "/policies/bomb", bomb).body()).contains("with its aliases expanded");
    }

    @Test
    @Order(4)
    void aStoppingGateFinishesItsCallsAndSendsWaitersElsewhere() {
        Agent served = agent.via(small.http());
        String id = served.askForRefund().id();
        var waiting = Concurrently.begin(() -> served.waitFor(id));
        await().until(() -> small.metrics().contains("nodgate_gate_awaited_actions 1.0"));
        small.process().destroy();

        assertThat(waiting.join().outcome()).isEqualTo("pending");
        small.process().onExit().join();
        assertThat(small.log()).content().contains("stopped in").doesNotContain("Timed out");
        assertThat(agent.withdraw(id).outcome()).isEqualTo("withdrawn");
    }
}
