package dev.nodgate.system.promises;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.nodgate.cli.provision.DatabaseProvisioner;
import dev.nodgate.cli.stack.Part;
import dev.nodgate.system.support.Agent;
import dev.nodgate.system.support.Concurrently;
import dev.nodgate.system.support.Replica;
import dev.nodgate.system.support.Reply;
import dev.nodgate.system.support.SystemTest;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class SilenceIsNoTest extends SystemTest {
    private final Agent drilled = nodgate.newAgent("drill");

    @Test
    void aRequestThatNobodyDecidesExpires() {
        Reply asked = drilled.askForRefund();

        assertThat(drilled.waitFor(asked.id()).outcome()).isEqualTo("expired");
        assertThat(drilled.claimRefund(asked.id()).outcome()).isEqualTo("409 expired");
        assertThat(operator.decide(asked, "approve", "").outcome()).isEqualTo("409 expired");
        await().untilAsserted(
                        () -> assertThat(operator.trail(asked.id())).containsOnlyOnce("approval.decided expired"));
    }

    @Test
    void theGateExpiresARequestWhileTheApprovalServiceIsAway() {
        var id = new AtomicReference<String>();
        nodgate.whilePaused(Part.APPROVAL, () -> {
            id.set(drilled.askForRefund().id());
            assertThat(drilled.waitFor(id.get()).outcome()).isEqualTo("expired");
        });

        await().until(() -> operator.get("/approvals/" + id.get()).outcome().equals("expired"));
    }

    @Test
    void theApprovalServiceExpiresWhatFellDueWhileItWasDown() {
        Reply asked = drilled.askForRefund();
        operator.queued(asked.id());

        // With Kafka frozen, no word from the gate can do it instead.
        nodgate.whilePaused(Part.KAFKA, () -> {
            nodgate.killAndAwait(Part.APPROVAL);
            await().until(() ->
                    operator.get("/approvals/" + asked.id()).outcome().equals("expired"));
        });

        await().untilAsserted(
                        () -> assertThat(operator.trail(asked.id())).containsOnlyOnce("approval.decided expired"));
    }

    @Test
    void aRuleThatCannotBeEvaluatedAsksAndSaysSo() {
        Reply asked = agent.ask("refund", "{'amount_usd':'3'}");

        assertThat(asked.outcome()).isEqualTo("pending");
        assertThat(asked.text("message")).contains("large-refund could not be evaluated");
    }

    @Test
    void aGateThatCannotRecordLetsNothingThrough() {
        String approved = operator.approve(agent, agent.askForRefund());

        nodgate.whilePaused(Part.POSTGRES, () -> {
            List<Reply> replies =
                    Concurrently.run(2, n -> n == 0 ? agent.ask("read", "{}") : agent.claimRefund(approved));
            assertThat(replies).extracting(Reply::outcome).containsOnly("503 unavailable");
        });

        await().until(() -> agent.ask("read", "{}").outcome().equals("allowed!"));
    }

    @Test
    void aGateThatCannotConfirmItsPoliciesLetsNothingThrough() throws IOException {
        try (var replica = Replica.start(nodgate, Map.of("NODGATE_GATE_MAX_POLICY_AGE", "3s"))) {
            Supplier<String> outcome =
                    () -> agent.via(replica.http()).ask("read", "{}").outcome();

            nodgate.whilePaused(
                    Part.APPROVAL, () -> await().until(() -> outcome.get().equals("503 unavailable")));

            await().until(() -> outcome.get().equals("allowed!"));
        }
    }

    @Test
    void anApprovalThatIsNotClaimedExpires() throws SQLException {
        Reply asked = agent.askForRefund();
        String id = operator.approve(agent, asked);

        // Moves the end of its five minutes into the past.
        nodgate.sqlAs(DatabaseProvisioner.ADMIN, """
                update gate.actions set due_at = now(), state = convert_to(jsonb_set(
                    convert_from(state, 'UTF8')::jsonb, '{expires_at}', '"2000-01-01T00:00:00Z"')::text, 'UTF8')
                where id = '%s'""".formatted(id));

        await().until(() -> operator.get("/approvals/" + id).outcome().equals("expired"));
        assertThat(agent.claimRefund(id).outcome()).isEqualTo("409 expired");
    }
}
