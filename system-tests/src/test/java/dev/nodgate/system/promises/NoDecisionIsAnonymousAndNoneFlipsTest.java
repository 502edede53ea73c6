package dev.nodgate.system.promises;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.common.collect.HashMultiset;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.nodgate.cli.stack.Part;
import dev.nodgate.system.support.Agent;
import dev.nodgate.system.support.Concurrently;
import dev.nodgate.system.support.Reply;
import dev.nodgate.system.support.SystemTest;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class NoDecisionIsAnonymousAndNoneFlipsTest extends SystemTest {
    @Test
    void aDenialKeepsWhoWhenAndWhyAndStandsForTheRun() {
        String reason = "No: \"see\" <b>ticket</b> 7\n😀 \0";
        Reply asked = agent.ask("send", "{}", "'run':'one'");
        CompletableFuture<Reply> waiting = Concurrently.begin(() -> onReplica(1).waitFor(asked.id()));

        Reply decided = operator.decide(asked, "deny", reason);

        Reply again = waiting.thenApply(denied -> agent.ask("send", "{}", "'run':'one'"))
                .join();
        for (Reply answer : List.of(waiting.join(), again)) {
            assertThat(answer.outcome()).isEqualTo("denied");
            assertThat(answer.text("decided_by")).isEqualTo("local:" + System.getProperty("user.name"));
            assertThat(answer.text("decided_at")).isEqualTo(decided.text("decided_at"));
            assertThat(answer.text("decision_reason")).isEqualTo(reason);
        }
        operator.awaitTrail(again.id(), "action.judged denied");
        assertThat(operator.get("/audit?action_id=" + again.id()).body())
                .contains(asked.id(), decided.text("decided_by"));
        assertThat(agent.ask("send", "{}", "'run':'two'").outcome()).isEqualTo("pending");
        assertThat(operator.decide(asked, "approve", "").outcome()).isEqualTo("409 already_decided");
        String logged = "/audit?action_id=" + asked.id() + "&operator=" + decided.text("decided_by");
        await().until(() -> operator.get(logged)
                .json()
                .at("/items/0/content/reason")
                .asText()
                .equals(reason));
    }

    @Test
    void aDecisionIsBoundToTheHashThatTheOperatorSaw() {
        Reply asked = agent.askForRefund();
        String path = "/api/v1/approvals/" + operator.queued(asked.id()).id() + "/decision";
        String edit = "{\"verdict\":\"approve\",\"params_hash\":\"sha256:00\",\"params\":{}}";

        assertThat(operator.decide(asked.id(), "approve", "sha256:00", "").outcome())
                .isEqualTo("409 payload_changed");
        assertThat(operator.dashboard().post(path, "{\"verdict\":\"approve\"}").outcome())
                .isEqualTo("400 invalid_request");
        assertThat(operator.dashboard().post(path, edit).outcome()).isEqualTo("409 payload_changed");
        assertThat(operator.queued(asked.id()).outcome()).isEqualTo("pending");
    }

    @Test
    void moreRefusalsAtOnceThanTheDashboardHasThreadsAreAllAnswered() {
        String id = operator.queued(agent.askForRefund().id()).id();
        var outcomes = new ArrayList<CompletableFuture<String>>();
        nodgate.whilePaused(Part.APPROVAL, () -> {
            for (int i = 0; i < 64; i++)
                outcomes.add(Concurrently.begin(
                        () -> operator.decide(id, "approve", "sha256:00", "").outcome()));
            Uninterruptibles.sleepUninterruptibly(Duration.ofSeconds(1));
        });

        assertThat(outcomes).extracting(CompletableFuture::join).containsOnly("409 payload_changed");
    }

    @Test
    void oneClickCannotStandInForAQuorum() {
        assertThat(operator.decide(agent.ask("wire", "{}"), "approve", "").outcome())
                .isEqualTo("403 not_an_approver");
    }

    @Test
    void approveDenyWithdrawalAndExpiryRaceToOneEnding() {
        Agent drilled = nodgate.newAgent("drill");

        List<String> endings = Concurrently.run(30, number -> race(drilled, number));

        System.out.println("Raced requests ended as: " + HashMultiset.create(endings));
        assertThat(endings)
                .isSubsetOf("approved", "denied", "expired", "withdrawn")
                .contains("expired");
    }

    /** The racers start from well before the deadline to just after it; the first is surely too late. */
    private String race(Agent drilled, int number) {
        Reply asked = drilled.ask("send", "{'n':" + number + "}");
        String id = operator.queued(asked.id()).id();
        CompletableFuture<Reply> firstHeard =
                Concurrently.begin(() -> drilled.via(secondGate).waitFor(id));
        Instant start = Instant.parse(asked.text("expires_at")).plusMillis(number == 0 ? 500 : number * 30L - 800);
        Uninterruptibles.sleepUninterruptibly(Duration.between(Instant.now(), start));

        List<Reply> replies = Concurrently.run(
                number % 3 == 1 ? 3 : 2,
                racer -> racer == 2
                        ? drilled.withdraw(id)
                        : operator.decide(id, racer == 0 ? "approve" : "deny", asked.text("params_hash"), ""));

        String ending = firstHeard.join().outcome();
        List<String> won = replies.subList(0, 2).stream()
                .filter(reply -> reply.status() == 200)
                .map(Reply::outcome)
                .toList();
        assertThat(won).hasSizeLessThanOrEqualTo(1);
        if (ending.equals("approved") || ending.equals("denied"))
            assertThat(won).containsExactly(ending);
        Reply shown = await().until(
                        () -> operator.get("/approvals/" + id),
                        view -> view.outcome().equals(ending));
        assertThat(shown.json().has("too_late")).isEqualTo(!won.isEmpty() && !won.contains(ending));
        assertThat(drilled.waitFor(id).outcome()).isEqualTo(ending);
        assertThat(drilled.claim(id, "send", "{'n':" + number + "}").outcome().equals("claimed!"))
                .isEqualTo(ending.equals("approved"));
        return ending;
    }
}
