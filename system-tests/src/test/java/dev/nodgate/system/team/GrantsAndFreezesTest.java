package dev.nodgate.system.team;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.nodgate.cli.stack.Host;
import dev.nodgate.cli.stack.Part;
import dev.nodgate.system.support.Agent;
import dev.nodgate.system.support.Cli;
import dev.nodgate.system.support.Concurrently;
import dev.nodgate.system.support.Reply;
import dev.nodgate.system.support.Workstation;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class GrantsAndFreezesTest extends TeamTest {
    private Reply grant(String tool, String more) {
        return change(
                "POST",
                "/grants",
                "{'agent':'" + agent.name() + "','tool':'" + tool + "','condition':'params.usd <= 1000000'" + more
                        + "}");
    }

    private void freeze(String name) {
        change("PUT", "/freezes/" + name, "{'reason':'It is looping.'}");
    }

    @Test
    void aDraftedGrantAllowsCallsLikeTheRequestUntilItIsRevoked() {
        Reply asked = agent.ask("pay", "{'usd':300,'order':7}");
        String command = nodgate.cli("grants", "draft", asked.id()).output();
        assertThat(command).contains("params.usd <= 300", "params.order == 7");
        Workstation.of(nodgate, agent)
                .with("PATH", Host.home() + ":" + System.getenv("PATH"))
                .sh(command);
        awaitBothGates();

        Reply granted = agent.withKey("once").ask("pay", "{'usd':120,'order':7}");
        assertThat(granted.outcome()).isEqualTo("allowed!");
        assertThat(agent.withKey("once").ask("pay", "{'usd':120,'order':7}").outcome())
                .isEqualTo("allowed!");
        assertThat(List.of(
                        agent.ask("pay", "{'usd':301,'order':7}"),
                        agent.ask("pay", "{'usd':1,'order':6}"),
                        agent.ask("pay", "{'usd':'1','order':7}"),
                        agent.ask("pay", "{'usd':1,'order':7,'to':'x'}"),
                        agent.ask("send", "{'usd':1,'order':7}"),
                        nodgate.newAgent("test").ask("pay", "{'usd':1,'order':7}")))
                .extracting(Reply::outcome)
                .containsOnly("pending");
        JsonNode leaf = operator.only("/audit?action_id=" + granted.id()).get("leaf");
        assertThat(leaf.get("grant_id").asText()).isEqualTo(granted.text("grant_id"));
        assertThat(leaf.get("operator").asText()).startsWith("local:");

        change("DELETE", "/grants/" + granted.text("grant_id"), "");
        assertThat(agent.via(secondGate).ask("pay", "{'usd':121,'order':7}").outcome())
                .isEqualTo("pending");
        assertThat(agent.withKey("once").ask("pay", "{'usd':120,'order':7}").outcome())
                .isEqualTo("allowed");
        await().until(() -> loggedTypes("agent=" + agent.name()).containsAll(List.of("grant.issued", "grant.revoked")));
    }

    @Test
    void aGrantNeverLiftsABlockOrAQuorumAndLastsADayAtMost() {
        grant("pay", "");

        assertThat(agent.ask("pay", "{'usd':100000}").outcome()).isEqualTo("blocked");
        Reply large = agent.ask("pay", "{'usd':3000}");
        assertThat(large.outcome()).isEqualTo("pending");
        assertThat(operator.get("/approvals/" + large.id() + "/grant-draft").outcome())
                .isEqualTo("409 needs_quorum");
        for (String bad : List.of(
                "'tool':'x','condition':'true','minutes':1441",
                "'tool':'*','condition':'true'",
                "'tool':'x','condition':'1 +'",
                "'tool':'x','condition':'true','expires_at':'2100-01-01T00:00:00Z'",
                "'tool':'x','condition':'true','uses':1")) {
            assertThat(operator.send("POST", "/grants", "{'agent':'a'," + bad + "}")
                            .outcome())
                    .as(bad)
                    .isEqualTo("400 invalid_request");
        }
    }

    @Test
    void theLastUseGoesToOneCallAcrossReplicas() {
        grant("pay", ",'max_uses':3");

        List<String> outcomes = Concurrently.run(
                20, n -> onReplica(n).ask("pay", "{'usd':" + n + "}").outcome());

        assertThat(outcomes)
                .containsOnly("allowed!", "pending")
                .filteredOn("allowed!"::equals)
                .hasSize(3);
        assertThat(operator.only("/grants?status=used_up&agent=" + agent.name())
                        .get("uses")
                        .asInt())
                .isEqualTo(3);
    }

    @Test
    void aFreezeStopsEverythingOfOneAgentAndWhatItVoidedStaysVoid() {
        grant("send", "");
        String approved = operator.approve(agent, agent.askForRefund());
        String unclaimed = operator.approve(agent, agent.ask("pay", "{'usd':1}"));
        Reply pending = operator.queued(agent.ask("pay", "{'usd':2}").id());
        String plan =
                operator.get("/plans/" + agent.plan("Work", "src/**").id()).id();
        agent.withKey("early").ask("read", "{}");

        assertThat(nodgate.cli("freeze", agent.name(), "--reason", "It is looping.")
                        .status())
                .isZero();
        awaitBothGates();

        for (Agent replica : List.of(onReplica(0), onReplica(1))) {
            assertThat(replica.ask("read", "{}").body()).contains("blocked", "It is looping.");
            assertThat(replica.ask("send", "{'usd':1}").outcome()).isEqualTo("blocked");
            assertThat(replica.withKey("early").ask("read", "{}").outcome()).isEqualTo("allowed");
            assertThat(replica.claimRefund(approved).outcome()).isEqualTo("409 frozen");
            assertThat(replica.plan("More", "src/**").outcome()).isEqualTo("409 frozen");
        }
        assertThat(agent.waitFor(pending.id()).body()).contains("denied", "It is looping.");
        assertThat(agent.gate().get("/v1/plans/" + plan + "?wait=60").outcome()).isEqualTo("denied");
        assertThat(nodgate.newAgent("test").ask("read", "{}").outcome()).isEqualTo("allowed!");
        String check = "{'agent':'" + agent.name() + "','worktree':'/srv/repo','paths':['src/a.py']}";
        assertThat(agent.gate()
                        .post("/v1/write-checks", check.replace('\'', '"'))
                        .body())
                .isEqualTo("{\"out_of_bounds\":[]}");
        await().until(() -> operator.queued(unclaimed).outcome().equals("blocked"));

        assertThat(nodgate.cli("unfreeze", agent.name()).status()).isZero();
        awaitBothGates();
        assertThat(agent.claim(unclaimed, "pay", "{'usd':1}").outcome()).isEqualTo("409 frozen");
        String afresh = operator.approve(agent, agent.ask("pay", "{'usd':2}"));
        assertThat(agent.claim(afresh, "pay", "{'usd':2}").outcome()).isEqualTo("claimed!");
        await().until(() -> loggedTypes("agent=" + agent.name()).containsAll(List.of("freeze.set", "freeze.lifted")));
    }

    @Test
    void everyAgentCanBeFrozenWhileKafkaIsDown() {
        String approved = operator.approve(agent, agent.askForRefund());
        var unheard = new ArrayList<Reply>();
        nodgate.whilePaused(Part.KAFKA, () -> {
            unheard.add(agent.ask("pay", "{'usd':1}"));
            try {
                freeze("*");
                assertThat(coder.via(secondGate).ask("get_order", "{}").outcome())
                        .isEqualTo("blocked");
            } finally {
                change("DELETE", "/freezes/*", "");
            }
        });

        assertThat(agent.claimRefund(approved).outcome()).isEqualTo("409 frozen");
        assertThat(agent.waitFor(unheard.get(0).id()).outcome()).isEqualTo("denied");
    }

    @Test
    void aNameWithOddCharactersFreezesJustThatAgent() {
        var odd = new Agent("test-a/b %_" + UUID.randomUUID(), nodgate.gate());
        Reply own = operator.queued(odd.askForRefund().id());
        var alike = new Agent(odd.name().replace("%_", "xy"), nodgate.gate());
        Reply other = operator.queued(alike.askForRefund().id());

        assertThat(nodgate.cli("freeze", odd.name(), "--reason", "Odd.").status())
                .isZero();

        assertThat(operator.queued(own.id()).outcome()).isEqualTo("denied");
        assertThat(alike.withdraw(other.id()).outcome()).isEqualTo("withdrawn");
        Cli.Result refused = nodgate.cli("unfreeze", "--all");
        assertThat(refused.status()).isOne();
        assertThat(refused.output()).contains("only the freeze named *", "These freezes remain", odd.name());
        Cli.Result lifted = nodgate.cli("unfreeze", odd.name());
        assertThat(lifted.status()).isZero();
        assertThat(lifted.output())
                .containsAnyOf("No agent is frozen", "These freezes remain")
                .containsOnlyOnce(odd.name());
    }

    @Test
    void aClaimThatRacesAFreezeEitherWinsOnceOrNeverCan() {
        List<String> ids = Concurrently.run(20, n -> operator.approve(agent, agent.ask("pay", "{'usd':" + n + "}")));
        var frozen = Concurrently.begin(() -> operator.send("PUT", "/freezes/" + agent.name(), "{'reason':'Stop.'}"));
        List<String> raced = Concurrently.run(20, n -> {
            Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(10L * n));
            return onReplica(n).claim(ids.get(n), "pay", "{'usd':" + n + "}").outcome();
        });
        frozen.join();
        change("DELETE", "/freezes/" + agent.name(), "");

        assertThat(raced).isSubsetOf("claimed!", "409 frozen");
        for (int n = 0; n < ids.size(); n++) {
            assertThat(onReplica(n + 1)
                            .claim(ids.get(n), "pay", "{'usd':" + n + "}")
                            .outcome())
                    .isEqualTo(raced.get(n).equals("claimed!") ? "409 already_claimed" : "409 frozen");
        }
    }
}
