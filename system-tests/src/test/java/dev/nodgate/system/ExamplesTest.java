package dev.nodgate.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.nodgate.cli.stack.Host;
import dev.nodgate.system.support.Agent;
import dev.nodgate.system.support.Cli;
import dev.nodgate.system.support.Deployment;
import dev.nodgate.system.support.SystemTest;
import dev.nodgate.system.support.Workstation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ExamplesTest extends SystemTest {
    private static final Path EXAMPLES = Host.home().resolve("examples");

    static Stream<List<String>> refunders() {
        return Stream.of(
                List.of("python3", "-B", EXAMPLES.resolve("python/refund.py").toString()),
                List.of("node", EXAMPLES.resolve("node/refund.mjs").toString()),
                List.of(
                        Host.java(),
                        "-XX:TieredStopAtLevel=1",
                        "-jar",
                        EXAMPLES.resolve("langchain4j/target/support-agent.jar").toString()));
    }

    private static Cli refund(Workstation machine, List<String> example, int amount) {
        return machine.start(Stream.concat(example.stream(), Stream.of(String.valueOf(amount)))
                .toArray(String[]::new));
    }

    private String decide(Agent asker, String verdict) {
        return operator.decidePendingOf(asker.name(), verdict, "Because.");
    }

    @ParameterizedTest
    @MethodSource("refunders")
    void refundsOnlyWhatTheGateLets(List<String> example) {
        var machine = Workstation.of(nodgate, agent);
        assertThat(refund(machine, example, 20).finish().output()).isEqualTo("Refunded $20\n");
        for (Cli misused : List.of(
                machine.start(example.toArray(String[]::new)), refund(machine.with("NODGATE_URL", ""), example, 20))) {
            assertThat(misused.finish().status()).isEqualTo(2);
            assertThat(misused.finish().output()).startsWith("Usage:").hasLineCount(1);
        }

        Cli approved = refund(machine, example, 300);
        String id = decide(agent, "approve");
        assertThat(approved.finish().output()).containsOnlyOnce("Refunded $300");
        await().untilAsserted(() ->
                assertThat(operator.trail(id)).contains("action.claimed claimed", "action.reported succeeded"));

        Cli denied = refund(machine, example, 400);
        decide(agent, "deny");
        assertThat(denied.finish().output()).contains("Not run.", "Because.").doesNotContain("Refunded");

        Workstation cutOff = machine.with(
                "NODGATE_URL", "http://127.0.0.1:" + Deployment.freePorts().base());
        assertThat(refund(cutOff, example, 20).finish().output())
                .contains("Not run.")
                .doesNotContain("Refunded");
    }

    @Test
    void thePipelineDeploysOnlyOnceApproved() throws IOException {
        Path policy = EXAMPLES.resolve("ci/policy.yaml");
        assertThat(Cli.run("policy", "test", policy.toString()).status()).isZero();
        nodgate.apply(Files.readString(policy));
        Agent pipeline = nodgate.newAgent("ci");
        var machine = Workstation.of(nodgate, pipeline).with("PATH", Host.home() + ":" + System.getenv("PATH"));
        machine.sh("printf '#!/bin/sh\\necho \"$@\" >> deployed\\n' > deploy.sh; chmod +x deploy.sh");
        String step = EXAMPLES.resolve("ci/gated-deploy").toString();

        Cli.Result unasked =
                machine.with("NODGATE_AGENT", coder.name()).start(step, "1.2").finish();
        assertThat(unasked.status()).isEqualTo(1);
        assertThat(unasked.output()).contains("Nobody was asked");

        Cli denied = machine.start(step, "1.3");
        decide(pipeline, "deny");
        assertThat(denied.finish().status()).isEqualTo(1);
        Cli approved = machine.start(step, "1.4");
        decide(pipeline, "approve");

        assertThat(approved.finish().status()).isZero();
        assertThat(machine.repository().resolve("deployed")).hasContent("production 1.4");
    }
}
