package dev.nodgate.system.notifications;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.nodgate.system.notifications.Outposts.press;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.microsoft.playwright.Page;
import dev.nodgate.cli.provision.DatabaseProvisioner;
import dev.nodgate.cli.stack.Part;
import dev.nodgate.events.Service;
import dev.nodgate.events.Topic;
import dev.nodgate.system.notifications.SlackStandIn.Call;
import dev.nodgate.system.pages.PageTest;
import dev.nodgate.system.support.Agent;
import dev.nodgate.system.support.Concurrently;
import dev.nodgate.system.support.Operations;
import dev.nodgate.system.support.Reply;
import dev.nodgate.system.support.Slow;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** The tests that fill the queue or change the settings go last. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class NotificationsTest extends PageTest {
    private static final String MEMBER = "U1";
    private static Outposts outposts;
    private static Operations admin;
    /** Asked first, so that it expires while other tests run. */
    private static Reply ignored;

    private final Agent asker = outposts.deployment.newAgent("told");

    @BeforeAll
    static void start() throws IOException {
        outposts = new Outposts();
        admin = outposts.deployment.up().operator();
        outposts.deployment.apply("""
                name: told
                agents: ["told-*"]
                drill: true
                tools:
                  wire: {tier: approve, dashboard_only: true}
                  hurry: {tier: approve, expiry: 40s}
                  wipe: block
                  sign: {tier: approve, approvers: {group: dashboard-admins, count: 2}}
                """);
        String mapping = "{'workspace':'T1','slack_user':'" + MEMBER + "','operator':'"
                + admin.get("/me").text("name") + "'}";
        await().untilAsserted(() ->
                assertThat(admin.send("POST", "/slack-users", mapping).body()).contains("\"lapsed\":false"));
        for (String route : List.of(
                "'hurry','to':'#urgent'",
                "'pay_*','to':'" + SlackStandIn.TROUBLED + "'",
                "'pay_*','to':'payments@example.com'")) {
            assertThat(admin.send("POST", "/notifications/routes", "{'tool':" + route + "}")
                            .status())
                    .isEqualTo(200);
        }
        ignored = outposts.deployment.newAgent("told").ask("hurry", "{}");
    }

    @AfterAll
    static void stop() throws IOException, InterruptedException {
        outposts.close();
    }

    @AfterEach
    void slacksLimitsWereKept() {
        assertThat(outposts.slack.breaches).isEmpty();
    }

    private static Call posted(Reply asked) {
        return outposts.slackCall("chat.postMessage", asked.id());
    }

    private static void click(String payload) {
        assertThat(outposts.toRequestUrl(payload, Outposts.SIGNING_SECRET, Instant.now())
                        .status())
                .isEqualTo(200);
    }

    private static void assertToldPrivately(String user, String why) {
        assertThat(outposts.slackCall("chat.postEphemeral", why)
                        .message()
                        .get("user")
                        .asText())
                .isEqualTo(user);
    }

    private static void assertClosed(Call post, String id, String saying) {
        Call update = outposts.slackCall("chat.update", id);
        assertThat(update.message().get("ts").asText()).isEqualTo(post.ts());
        assertThat(update.message().toString()).contains(saying).doesNotContain("_agent_action");
    }

    @Test
    void aClickAtTheRequestUrlApprovesAndALateOneIsExplained() {
        Reply asked = asker.askForRefund();
        Call post = posted(asked);
        // First, since a request that has ended is not announced.
        await().until(() -> outposts.mailTo("approvers@example.com").contains("/approvals/" + asked.id()));

        click(press(post, "approve", MEMBER, ""));

        assertThat(asker.waitFor(asked.id()).outcome()).isEqualTo("approved");
        assertThat(asker.claimRefund(asked.id()).outcome()).endsWith("!");
        assertClosed(post, asked.id(), "It was approved by");
        await().until(() ->
                outposts.webhook.heard("approval.decided", "action_id").contains(asked.id()));

        click(press(post, "deny", MEMBER, ""));
        assertToldPrivately(MEMBER, "already approved");
    }

    @Test
    void aClickOverSocketModeDeniesWithItsReason() {
        Reply asked = asker.ask("<!channel>", "{'note':'<http://example.com|pay>'}");
        Call post = posted(asked);
        assertThat(post.message().toString()).doesNotContain("<!channel>", "<http://example.com");
        outposts.slack.socket.deliver(press(post, "deny", MEMBER, "Wrong customer"));

        assertThat(asker.waitFor(asked.id()).body()).contains("denied", "Wrong customer");
        assertClosed(post, asked.id(), "Wrong customer");
    }

    @Test
    void aClickCountsOnlyIfItIsFreshSignedMappedAndForThisPayload() throws SQLException {
        Reply asked = asker.askForRefund();
        Call post = posted(asked);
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
        assertClosed(post, asked.id(), "It was ");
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

        click(press(posted(asker.askForRefund()), "approve", "U7", ""));
        assertToldPrivately("U7", "may not decide");
    }

    @Test
    void onePersonInSlackAndOnTheDashboardIsOneAndAnEditTakesTheButtonsAway() {
        Reply asked = asker.ask("sign", "{'pages':1}", "'accepts_edits':true");
        Call post = posted(asked);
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
        assertThat(posted(wire).message().toString()).doesNotContain("approve_agent_action");
        assertThat(posted(asker.plan("Add retries", "src/**")).message().toString())
                .contains("Plan to approve: Add retries");

        Reply refund = asker.askForRefund();
        click(press(posted(refund), "approve", MEMBER, "")
                .replace(refund.id(), wire.id())
                .replace(refund.text("params_hash"), wire.text("params_hash")));
        assertToldPrivately(MEMBER, "on the dashboard");
        assertThat(admin.queued(wire.id()).outcome()).isEqualTo("pending");
    }

    @Test
    void routesChooseTheChannelAndSlacksErrorsAreWaitedOut() {
        outposts.slack.scripted.addAll(List.of(SlackStandIn.THROTTLED, "not_in_channel"));
        Reply asked = asker.ask("pay_invoice", "{}");

        assertThat(posted(asked).message().get("channel").asText()).isEqualTo("#payments");
        assertThat(outposts.slack.scripted).isEmpty();
        await().until(() -> outposts.mailTo("payments@example.com").contains(asked.id()));
    }

    @Test
    @Order(Order.DEFAULT + 1)
    void thePageShowsDeliveriesAndSendsATest() {
        Page page = open(admin.dashboard().post("/api/v1/sign-in-links", "").text("url"), DESKTOP);
        go(page, "/notifications?status=failed");
        outposts.slack.scripted.add("channel_not_found");
        button(page, "Send a test message").click();
        assertThat(page.locator("#deliveries")).containsText("Slack said channel_not_found.");
        await().until(() -> outposts.mailTo("approvers@example.com").contains("A test from Nodgate"));

        page.getByText("Map a Slack member").click();
        page.getByLabel("Workspace id").fill("t1");
        page.getByLabel("Member id").fill("u9");
        button(page, "Map").click();
        assertThat(page.locator("#slack-users")).containsText("member U9 of T1");
        go(page, "/notifications");
        inspect(page, "notifications");
        assertThat(page.content()).doesNotContain(Outposts.SECRETS);
        button(page, "Remove U9").click();
        assertThat(page.locator("#slack-users")).not().containsText("U9");
    }

    @Test
    @Order(Order.DEFAULT + 2)
    void silenceGetsOneReminderAndThenTheMessageSaysExpired() {
        Call post = posted(ignored);
        assertClosed(post, ignored.id(), "It was expired");
        assertThat(outposts.slack.accepted)
                .filteredOn(call -> call.mentions("Reminder") && call.mentions(ignored.id()))
                .as(() -> admin.get("/notifications").body())
                .extracting(call -> call.message().get("thread_ts").asText())
                .containsExactly(post.ts());
    }

    @Test
    @Order(Order.DEFAULT + 3)
    @Slow
    void aThousandRequestsLoseNoNotification() {
        List<String> ids = Concurrently.run(
                        20,
                        worker -> IntStream.range(0, 50)
                                .mapToObj(n -> new Agent("bulk-" + worker, asker.gate())
                                        .ask("bulk", "{'n':" + n + "}")
                                        .id())
                                .toList())
                .stream()
                .flatMap(List::stream)
                .toList();

        var slowly = await().pollInterval(Duration.ofSeconds(1));
        slowly.until(() -> linkedIn(outposts.slack.accepted.toString()).containsAll(ids));
        slowly.until(() -> linkedIn(outposts.mailTo("approvers@example.com")).containsAll(ids));
        slowly.until(
                () -> outposts.webhook.heard("approval.queued", "action_id").containsAll(ids));
    }

    private static List<String> linkedIn(String text) {
        return Pattern.compile("(?<=/approvals/)[0-9a-f-]{36}")
                .matcher(text)
                .results()
                .map(MatchResult::group)
                .toList();
    }

    @Test
    @Order(Order.DEFAULT + 4)
    void aDeadWebhookDelaysNothingElseAndItsDeliveriesSurviveARestart() throws IOException {
        await().until(() ->
                !outposts.webhook.heard("audit.checkpoint", "checkpoint").isEmpty());
        outposts.webhook.down = true;
        String blocked = asker.ask("wipe", "{}").id();
        posted(new Agent("lemonade-seller", asker.gate()).ask("not_the_demo", "{}"));
        await().until(() -> admin.get("/notifications?status=retrying").body().contains("It answered 503."));

        Files.writeString(outposts.botTokenFile, "");
        outposts.deployment.killAndAwait(Part.NOTIFY);
        outposts.webhook.down = false;
        await().until(() -> outposts.webhook.heard("action.judged", "action_id").contains(blocked));

        // With no bot token left, the incoming webhook takes over.
        assertThat(outposts.slackCall(
                                "hook", "/approvals/" + asker.ask("other", "{}").id())
                        .message()
                        .toString())
                .doesNotContain("approve_agent_action");
    }

    @Test
    @Order(Order.DEFAULT + 5)
    void noSecretIsInALogATopicOrTheExport() throws IOException {
        var texts = new ArrayList<String>(admin.export());
        texts.add(admin.get("/notifications/destinations").body());
        texts.add(admin.get("/notifications?limit=200").body());
        try (Stream<Path> logs =
                Files.list(outposts.deployment.data().log("notify").getParent())) {
            for (Path log : logs.toList()) texts.add(Files.readString(log, StandardCharsets.ISO_8859_1));
        }
        List<String> records = everyRecord();
        assertThat(records).anyMatch(record -> record.contains("slack_user"));
        texts.addAll(records);

        assertThat(texts).noneMatch(text -> Outposts.SECRETS.stream().anyMatch(text::contains));
    }

    private static List<String> everyRecord() {
        var settings = new HashMap<String, Object>(outposts.deployment.stack().kafkaSettings("audit"));
        var records = new ArrayList<String>();
        try (var consumer = new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer())) {
            List<TopicPartition> partitions = consumer.listTopics().values().stream()
                    .flatMap(List::stream)
                    .map(partition -> new TopicPartition(partition.topic(), partition.partition()))
                    .toList();
            assertThat(partitions.stream().map(TopicPartition::topic).distinct())
                    .hasSize(Topic.values().length);
            consumer.assign(partitions);
            consumer.seekToBeginning(partitions);
            var ends = consumer.endOffsets(partitions);
            while (partitions.stream().anyMatch(partition -> consumer.position(partition) < ends.get(partition))) {
                consumer.poll(Duration.ofMillis(200)).forEach(record -> records.add(record.toString()));
            }
        }
        return records;
    }
}
