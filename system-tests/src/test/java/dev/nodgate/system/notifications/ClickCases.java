package dev.nodgate.system.notifications;

import static dev.nodgate.system.notifications.Outposts.press;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.nodgate.cli.provision.DatabaseProvisioner;
import dev.nodgate.cli.stack.Part;
import dev.nodgate.events.Service;
import dev.nodgate.system.notifications.SlackStandIn.Call;
import dev.nodgate.system.support.Agent;
import dev.nodgate.system.support.Operations;
import dev.nodgate.system.support.Reply;
import dev.nodgate.system.support.SystemTest;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Deciding from Slack. {@link NotificationsTest} runs these. */
abstract class ClickCases extends SystemTest {
    static final String MEMBER = "U1";

    private final Outposts outposts;
    private final Operations admin;
    private final Agent asker;

    ClickCases(Outposts outposts) {
        this.outposts = outposts;
        admin = outposts.deployment.operator();
        asker = outposts.deployment.newAgent("told");
    }

    private void click(String payload) {
        assertThat(outposts.toRequestUrl(payload, Outposts.SIGNING_SECRET, Instant.now())
                        .status())
                .isEqualTo(200);
    }

    private void assertToldPrivately(String user, String why) {
        assertThat(outposts.slackCall("chat.postEphemeral", why)
                        .message()
                        .get("user")
                        .asText())
                .isEqualTo(user);
    }

    @Test
    void aClickAtTheRequestUrlApprovesAndALateOneIsExplained() {
        Reply asked = asker.askForRefund();
        Call post = outposts.posted(asked);
        // First, since a request that has ended is not announced.
        await().until(() -> outposts.mailTo("approvers@example.com").contains("/approvals/" + asked.id()));

        click(press(post, "approve", MEMBER, ""));

        assertThat(asker.waitFor(asked.id()).outcome()).isEqualTo("approved");
        assertThat(asker.claimRefund(asked.id()).outcome()).endsWith("!");
        outposts.assertClosed(post, asked.id(), "It was approved by");
        await().until(() ->
                outposts.webhook.heard("approval.decided", "action_id").contains(asked.id()));

        click(press(post, "deny", MEMBER, ""));
        assertToldPrivately(MEMBER, "already approved");
    }

    @Test
    void aClickOverSocketModeDeniesWithItsReason() {
        Reply asked = asker.ask("<!channel>", "{'note':'<http://example.com|pay>'}");
        Call post = outposts.posted(asked);
        assertThat(post.message().toString()).doesNotContain("<!channel>", "<http://example.com");
        outposts.slack.socket.deliver(press(post, "deny", MEMBER, "Wrong customer"));

        assertThat(asker.waitFor(asked.id()).body()).contains("denied", "Wrong customer");
        outposts.assertClosed(post, asked.id(), "Wrong customer");
    }

    @Test
    void aClickCountsOnlyIfItIsFreshSignedMappedAndForThisPayload() throws SQLException {
        Reply asked = asker.askForRefund();
        Call post = outposts.posted(asked);
        String approval = press(post, "approve", MEMBER, "");
        assertThat(outposts.toRequestUrl(approval, "another secret", Instant.now())
                        .status())
                .isEqualTo(401);
        assertThat(outposts.toRequestUrl(
                                approval, Outposts.SIGNING_SECRET, Instant.now().minusSeconds(400))
                        .status())
                .isEqualTo(401);

        click(press(post, "approve", "U2", ""));
        assertToldPrivately("U2", "member U2 of workspace T1");
        click(approval.replace("\"T1\"", "\"T2\""));
        assertToldPrivately(MEMBER, "workspace T2");
        click(approval.replace(asked.text("params_hash"), "sha256:" + "0".repeat(64)));
        assertToldPrivately(MEMBER, "params_hash");

        outposts.deployment.sqlAs(
                DatabaseProvisioner.role(Service.APPROVAL),
                "update operator_authority.operators set signed_in_at = now() - interval '31 days'");
        click(approval);
        assertToldPrivately(MEMBER, "30 days");
        outposts.deployment.sqlAs(
                DatabaseProvisioner.role(Service.APPROVAL),
                "update operator_authority.operators set signed_in_at = now()");

        assertThat(admin.queued(asked.id()).outcome()).isEqualTo("pending");
        asker.withdraw(asked.id());
        outposts.assertClosed(post, asked.id(), "It was ");
    }

    @Test
    void someoneWhomTheSignInSettingsNoLongerAdmitCannotClick() throws SQLException {
        outposts.deployment.sqlAs(
                DatabaseProvisioner.role(Service.APPROVAL),
                "insert into operator_authority.operators values ('former', '{dashboard-admins}', true, now())");
        admin.send("POST", "/slack-users", "{'workspace':'T1','slack_user':'U7','operator':'former'}");
        outposts.deployment.killAndAwait(Part.DASHBOARD);
        await().until(() ->
                admin.get("/operators").json().findValuesAsText("may_decide").equals(List.of("false", "true")));

        click(press(outposts.posted(asker.askForRefund()), "approve", "U7", ""));
        assertToldPrivately("U7", "may not decide");
    }

    @Test
    void onePersonInSlackAndOnTheDashboardIsOneAndAnEditTakesTheButtonsAway() {
        Reply asked = asker.ask("sign", "{'pages':1}", "'accepts_edits':true");
        Call post = outposts.posted(asked);
        assertThat(admin.decide(asked, "approve", "").outcome()).isEqualTo("pending");

        outposts.slackCall("chat.update", "approved so far by");
        click(press(post, "approve", MEMBER, ""));
        assertToldPrivately(MEMBER, "needs someone else too");

        admin.send(
                "POST",
                "/approvals/" + asked.id() + "/decision",
                "{'verdict':'approve','params':{'pages':2},'params_hash':'" + asked.text("params_hash") + "'}");
        assertThat(outposts.slackCall("chat.update", "As edited by").message().toString())
                .contains(asked.id())
                .doesNotContain("approve_agent_action");
        asker.withdraw(asked.id());
    }

    @Test
    void aRuleCanDemandTheDashboardAndPlansAreAnnounced() {
        Reply wire = asker.ask("wire", "{}");
        assertThat(outposts.posted(wire).message().toString()).doesNotContain("approve_agent_action");
        assertThat(outposts.posted(asker.plan("Add retries", "src/**"))
                        .message()
                        .toString())
                .contains("Plan to approve: Add retries");

        Reply refund = asker.askForRefund();
        click(press(outposts.posted(refund), "approve", MEMBER, "")
                .replace(refund.id(), wire.id())
                .replace(refund.text("params_hash"), wire.text("params_hash")));
        assertToldPrivately(MEMBER, "on the dashboard");
        assertThat(admin.queued(wire.id()).outcome()).isEqualTo("pending");
    }
}
