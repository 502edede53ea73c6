package dev.nodgate.system.team;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.nodgate.client.Gate;
import dev.nodgate.client.ToolCall;
import dev.nodgate.system.support.Concurrently;
import dev.nodgate.system.support.Reply;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class QuorumAndEditsTest extends TeamTest {
    private static final String EDITABLE = "'accepts_edits':true";

    private final Colleague first = colleague("first", "finance");
    private final Colleague second = colleague("second", "finance");
    private final Colleague lawyer = colleague("lawyer", "legal");

    private Reply pay(int usd, String... more) {
        return operator.queued(agent.ask("pay", "{'usd':" + usd + "}", more).id());
    }

    @Test
    void everyRulesDemandMustBeMetAndTheQueueKnowsWhoseItIs() {
        Reply asked =
                operator.queued(agent.ask("pay", "{'usd':2000,'abroad':true}").id());
        assertThat(colleague("outsider").mine(agent)).isEmpty();
        assertThat(colleague("outsider").approve(asked).outcome()).isEqualTo("403 not_an_approver");

        assertThat(first.approve(asked).outcome()).isEqualTo("pending");
        assertThat(first.mine(agent)).isEmpty();
        assertThat(second.mine(agent)).containsExactly(asked.id());
        assertThat(second.approve(asked).outcome()).isEqualTo("pending");
        assertThat(colleague("third", "finance").mine(agent)).isEmpty();
        assertThat(lawyer.approve(asked).outcome()).isEqualTo("approved");

        Reply contested = pay(2001);
        first.approve(contested);
        assertThat(second.decide(contested, "'verdict':'deny'").outcome()).isEqualTo("denied");
    }

    @Test
    void anOwnerWhoIsBarredCannotApproveEditOrGrantEvenUnderTheSharedToken() {
        change("POST", "/keys", "{'agents':['" + agent.name() + "'],'owner':'First'}");
        String grant = "{'agent':'" + agent.name() + "','tool':'promote','condition':'true'}";
        assertThat(first.approval().post("/grants", grant.replace('\'', '"')).outcome())
                .isEqualTo("live");
        awaitBothGates();
        Reply asked = operator.queued(agent.ask("promote", "{}", EDITABLE).id());

        assertThat(first.mine(agent)).isEmpty();
        assertThat(first.approve(asked).outcome()).isEqualTo("403 own_agent");
        assertThat(first.edit(asked, "{'a':1}").outcome()).isEqualTo("403 own_agent");
        assertThat(second.approve(asked).outcome()).isEqualTo("approved");
    }

    @Test
    void onlyTheEditedCallCanBeClaimed() {
        Reply asked = pay(300, EDITABLE);
        Reply edited = first.edit(asked, "{'usd':120}");
        Reply heard = agent.via(secondGate).waitFor(asked.id());

        assertThat(heard.json().get("params")).hasToString("{\"usd\":120}");
        assertThat(heard.text("params_hash"))
                .isEqualTo(edited.text("params_hash"))
                .isNotEqualTo(asked.text("params_hash"));
        assertThat(agent.claim(asked.id(), "pay", "{'usd':120}").outcome()).isEqualTo("claimed!");
        await().until(() -> loggedTypes("action_id=" + asked.id()).contains("approval.edited"));

        Reply stubborn = pay(301, EDITABLE);
        first.edit(stubborn, "{'usd':120}");
        agent.waitFor(stubborn.id());
        assertThat(agent.claim(stubborn.id(), "pay", "{'usd':301}").outcome()).isEqualTo("409 payload_changed");
    }

    @Test
    void anEditIsJudgedAfreshAndVoidsVotes() {
        Reply asked = pay(300, EDITABLE);
        assertThat(first.edit(asked, "{'usd':100000}").outcome()).isEqualTo("409 edit_blocked");
        assertThat(first.edit(asked, "{'usd':1,'password':'hunter2'}").outcome())
                .isEqualTo("409 masked");

        Reply stricter = lawyer.edit(asked, "{'usd':3000}");
        assertThat(stricter.json().get("votes")).isEmpty();
        assertThat(first.approve(asked).outcome()).isEqualTo("409 payload_changed");
        assertThat(first.approve(stricter).outcome()).isEqualTo("pending");
        assertThat(lawyer.edit(stricter, "{'usd':1}").outcome()).isEqualTo("403 not_an_approver");

        Reply again = second.edit(stricter, "{'usd':2500}");
        assertThat(again.json().findValuesAsText("operator")).containsExactly("second");
        assertThat(nodgate.cli("approve", asked.id()).output()).contains("second has edited", "2500", "--hash");
        assertThat(first.decide(again, "'verdict':'deny'").outcome()).isEqualTo("denied");
        assertThat(agent.waitFor(asked.id()).body()).contains("denied").doesNotContain("params\"");
    }

    @Test
    void aMaskedCallCannotBeEditedOrDrafted() {
        Reply asked = operator.queued(
                agent.ask("charge", "{'card':'4111111111111111'}", EDITABLE).id());

        assertThat(first.edit(asked, "{'usd':1}").outcome()).isEqualTo("409 masked");
        assertThat(operator.get("/approvals/" + asked.id() + "/grant-draft").outcome())
                .isEqualTo("409 masked");
        agent.withdraw(asked.id());
    }

    @Test
    void forACallerThatCannotRunItAnEditIsADenialThatSuggestsIt() {
        Reply asked = pay(300);

        assertThat(nodgate.cli("approve", asked.id(), "--params", "{\"usd\": 120}")
                        .output())
                .contains("is denied", "cannot run an edit");

        Reply heard = agent.waitFor(asked.id());
        assertThat(heard.json().get("suggested_params")).hasToString("{\"usd\":120}");
        assertThat(heard.text("message")).contains("Denied", "{\"usd\":120}");
        assertThat(agent.claim(asked.id(), "pay", "{'usd':120}").outcome()).isEqualTo("409 not_approved");
    }

    @Test
    void theJavaClientRunsTheEditedCall() {
        Gate gate = Gate.at(nodgate.data().gate().url(), nodgate.data().gate().token())
                .onPending(answer -> first.edit(operator.queued(answer.id().toString()), "{'usd':120.50}"));

        String ran = gate.runAsApproved(ToolCall.of(agent.name(), "pay", Map.of("usd", 300)), ToolCall::paramsJson);

        assertThat(ran).isEqualTo("{\"usd\":120.50}");
    }

    @Test
    void aVoteThatRacesAnEditNeverCountsForIt() {
        for (int round = 0; round < 15; round++) {
            Reply asked = pay(3000 + round, EDITABLE);
            first.approve(asked);

            List<String> outcomes = Concurrently.run(
                    2, n -> (n == 0 ? second.approve(asked) : first.edit(asked, "{'usd':9000}")).outcome());

            assertThat(outcomes)
                    .isIn(List.of("approved", "409 already_decided"), List.of("409 payload_changed", "pending"));
            if (outcomes.get(0).equals("approved"))
                assertThat(agent.waitFor(asked.id()).text("params_hash")).isEqualTo(asked.text("params_hash"));
            else assertThat(agent.withdraw(asked.id()).outcome()).isEqualTo("withdrawn");
        }
    }
}
