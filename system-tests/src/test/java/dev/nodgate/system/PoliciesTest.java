package dev.nodgate.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.nodgate.system.support.Reply;
import dev.nodgate.system.support.SystemTest;
import org.junit.jupiter.api.Test;

class PoliciesTest extends SystemTest {
    private String policy(String tools) {
        return "name: " + agent.name() + "\nagents: [" + agent.name() + "]\n" + tools;
    }

    @Test
    void aBadPolicyIsRefusedWithItsLineAndTheOldOneStays() {
        String path = "/api/v1/policies/" + agent.name();
        nodgate.apply(policy("tools: {deploy: auto}"));

        Reply refused = operator.dashboard()
                .with("Content-Type", "application/x-www-form-urlencoded")
                .send("PUT", path, policy("tols: {deploy: block}"));

        assertThat(refused.outcome()).isEqualTo("400 invalid_policy");
        assertThat(refused.text("line")).isEqualTo("3");
        assertThat(refused.text("detail")).contains("tols");
        assertThat(operator.dashboard().get(path).text("version")).isEqualTo("1");
        await().until(() -> onReplica(1).ask("deploy", "{}").outcome().equals("allowed!"));
        assertThat(operator.dashboard().send("DELETE", path, "").status()).isEqualTo(204);
        await().until(() -> onReplica(1).ask("deploy", "{}").outcome().equals("pending"));
    }

    @Test
    void countersOutliveAPolicysVersions() {
        nodgate.apply(policy("tools: {deploy: {tier: budgeted, budget: {calls: 1, per: agent}}}"));
        assertThat(agent.ask("deploy", "{}").outcome()).isEqualTo("allowed!");

        nodgate.apply(policy("tools: {deploy: {tier: budgeted, budget: {calls: 2, per: agent, window: 1d}}}"));

        Reply second = agent.ask("deploy", "{}");
        assertThat(second.outcome()).isEqualTo("allowed!");
        assertThat(agent.ask("deploy", "{}").text("rule")).isEqualTo("deploy:budget");
        await().until(() ->
                operator.get("/audit?action_id=" + second.id()).body().contains(agent.name() + "@2"));
    }

    @Test
    void aShadowPolicyIsRecordedAndNotEnforced() {
        nodgate.apply(policy("mode: shadow\ntools: {read: block}"));

        Reply asked = agent.ask("read", "{}");

        assertThat(asked.outcome()).isEqualTo("allowed!");
        await().until(() -> operator.get("/audit?action_id=" + asked.id())
                .json()
                .at("/items/0/leaf/shadow/0/tier")
                .asText()
                .equals("block"));
    }
}
