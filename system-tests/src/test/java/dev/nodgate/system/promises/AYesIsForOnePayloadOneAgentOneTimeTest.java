package dev.nodgate.system.promises;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.nodgate.cli.provision.DatabaseProvisioner;
import dev.nodgate.system.support.Concurrently;
import dev.nodgate.system.support.Reply;
import dev.nodgate.system.support.SystemTest;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AYesIsForOnePayloadOneAgentOneTimeTest extends SystemTest {
    @RepeatedTest(3)
    void fiftyClaimsOnTwoReplicasHaveOneWinner() {
        String id = operator.approve(agent, agent.askForRefund());

        List<String> outcomes =
                Concurrently.run(50, number -> onReplica(number).claimRefund(id).outcome());

        assertThat(outcomes).containsOnlyOnce("claimed!").containsOnly("claimed!", "409 already_claimed");
        await().untilAsserted(
                        () -> assertThat(operator.trail(id)).hasSize(53).containsOnlyOnce("action.claimed claimed"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            send  | {'to':9007199254740992,'password':'one'} | 'context':{'cwd':'/a'}
            send  | {'to':9007199254740993,'password':'two'} | 'context':{'cwd':'/a'}
            send  | {'to':9007199254740993,'password':'one'} | 'context':{'cwd':'/b'}
            send  | {'to':9007199254740993,'password':'one'} | 'context':null
            other | {'to':9007199254740993,'password':'one'} | 'context':{'cwd':'/a'}
            """)
    void aChangedPayloadVoidsTheApproval(String tool, String params, String context) {
        String approved = "{'to':9007199254740993,'password':'one'}";
        String id = operator.approve(agent, agent.ask("send", approved, "'context':{'cwd':'/a'}"));

        assertThat(agent.claim(id, tool, params, context).outcome()).isEqualTo("409 payload_changed");
        assertThat(agent.claim(id, "send", approved, "'context':{'cwd':'/a'}").outcome())
                .isEqualTo("409 not_approved");
        assertThat(agent.waitFor(id).outcome()).isEqualTo("blocked");
    }

    @Test
    void anotherAgentsClaimOrAnEarlyOneVoidsNothing() {
        Reply asked = agent.ask("send", "{'a':1,'password':'x'}");
        assertThat(agent.claim(asked.id(), "send", "{'a':2}").outcome()).isEqualTo("409 not_approved");
        String id = operator.approve(agent, asked);

        assertThat(nodgate.newAgent("test").claim(id, "send", "{'a':2}").outcome())
                .isEqualTo("409 not_approved");
        assertThat(onReplica(1).claim(id, "send", "{'password':'x','a':1.0}").outcome())
                .isEqualTo("claimed!");
    }

    @Test
    void aNewBlockVoidsAnApproval() {
        String id = operator.approve(agent, agent.askForRefund());

        nodgate.apply("{name: new-block, agents: [" + agent.name() + "], tools: {refund: block}}");

        assertThat(agent.claimRefund(id).outcome()).isEqualTo("409 not_approved");
        assertThat(agent.waitFor(id).outcome()).isEqualTo("blocked");
    }

    @Test
    void aClaimIsRepeatedOnlyForItsKeyAndOnlyForAMinute() throws SQLException {
        String id = operator.approve(agent, agent.askForRefund());
        assertThat(agent.withKey("k").claimRefund(id).outcome()).isEqualTo("claimed!");

        Reply repeated = onReplica(1).withKey("k").claimRefund(id);

        assertThat(repeated.outcome()).isEqualTo("claimed!");
        assertThat(repeated.text("replayed")).isEqualTo("true");
        assertThat(agent.withKey("other").claimRefund(id).outcome()).isEqualTo("409 already_claimed");
        nodgate.sqlAs(DatabaseProvisioner.ADMIN, "update gate.idempotency set at = at - interval '61 seconds'");
        assertThat(agent.withKey("k").claimRefund(id).outcome()).isEqualTo("409 already_claimed");
    }
}
