package dev.nodgate.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.nodgate.cli.stack.Part;
import dev.nodgate.client.Answer;
import dev.nodgate.client.Gate;
import dev.nodgate.client.GateException;
import dev.nodgate.client.ToolCall;
import dev.nodgate.system.support.SystemTest;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class ClientTest extends SystemTest {
    private final List<String> asked = new CopyOnWriteArrayList<>();
    private final AtomicInteger runs = new AtomicInteger();
    private final Map<String, Object> params = new HashMap<>(Map.of("amount_usd", 300));
    private final ToolCall refund = ToolCall.of(agent.name(), "refund", params).reason("Charged twice");

    private Gate gateWhere(Consumer<Answer> meanwhile) {
        return Gate.at(nodgate.data().gate().url(), nodgate.data().gate().token())
                .onPending(answer -> {
                    asked.add(operator.queued(answer.id().toString()).id());
                    meanwhile.accept(answer);
                });
    }

    private void decide(Answer answer, String verdict) {
        operator.decide(answer.id().toString(), verdict, answer.paramsHash(), "Because.");
    }

    @Test
    void asksWaitsThroughARestartClaimsRunsAndReports() {
        Gate gate = gateWhere(answer -> {
            nodgate.process(Part.GATE).destroyForcibly();
            decide(answer, "approve");
        });

        assertThat(gate.withPatience(Duration.ofSeconds(90)).run(refund, runs::incrementAndGet))
                .isEqualTo(1);

        operator.awaitTrail(
                asked.get(0),
                "action.judged pending",
                "approval.queued pending",
                "approval.decided approved",
                "action.claimed claimed",
                "action.reported succeeded");
        assertThat(agent.claimRefund(asked.get(0)).outcome()).isEqualTo("409 already_claimed");
    }

    @Test
    void aDenialThrowsWithItsReason() {
        assertThatThrownBy(() -> gateWhere(answer -> decide(answer, "deny")).run(refund, runs::incrementAndGet))
                .isInstanceOf(GateException.Refused.class)
                .hasMessageEndingWith("Because.");
        assertThat(runs).hasValue(0);
    }

    @Test
    void parametersChangedWhileWaitingAreNotRun() {
        Gate gate = gateWhere(answer -> {
            decide(answer, "approve");
            params.put("amount_usd", 3000);
        });

        assertThatThrownBy(() -> gate.run(refund, runs::incrementAndGet))
                .isInstanceOfSatisfying(
                        GateException.Refused.class,
                        refused -> assertThat(refused.code()).isEqualTo("payload_changed"));
        assertThat(runs).hasValue(0);
    }

    @Test
    void workThatThrowsIsReportedAsFailed() {
        Gate.VoidWork<IOException> work = () -> {
            throw new IOException("the bank is closed");
        };

        assertThatThrownBy(() -> gateWhere(answer -> decide(answer, "approve")).run(refund, work))
                .hasMessage("the bank is closed");

        await().until(() -> operator.trail(asked.get(0)).contains("action.reported failed"));
    }
}
