package dev.nodgate.system.notifications;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.microsoft.playwright.Page;
import dev.nodgate.cli.stack.Part;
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
import java.time.Duration;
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
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** Sending, and what it leaves behind. Those that fill the queue or change the settings go last. {@link NotificationsTest} runs these. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
abstract class DeliveryCases extends PageTest {
    private final Outposts outposts;
    private final Operations admin;
    private final Agent asker;
    private final Reply ignored;

    DeliveryCases(Outposts outposts, Reply ignored) {
        this.ignored = ignored;
        this.outposts = outposts;
        admin = outposts.deployment.operator();
        asker = outposts.deployment.newAgent("told");
    }

    @Test
    @Order(0)
    void routesChooseTheChannelAndSlacksErrorsAreWaitedOut() {
        outposts.slack.scripted.addAll(List.of(SlackStandIn.THROTTLED, "not_in_channel"));
        Reply asked = asker.ask("pay_invoice", "{}");

        assertThat(outposts.posted(asked).message().get("channel").asText()).isEqualTo("#payments");
        assertThat(outposts.slack.scripted).isEmpty();
        await().until(() -> outposts.mailTo("payments@example.com").contains(asked.id()));
    }

    @Test
    @Order(1)
    void thePageShowsDeliveriesAndSendsATest() {
        Page page = open(admin.signInLink(), DESKTOP);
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
    @Order(2)
    void silenceGetsOneReminderAndThenTheMessageSaysExpired() {
        Call post = outposts.posted(ignored);
        outposts.assertClosed(post, ignored.id(), "It was expired");
        assertThat(outposts.slack.accepted)
                .filteredOn(call -> call.mentions("Reminder") && call.mentions(ignored.id()))
                .as(() -> admin.get("/notifications").body())
                .extracting(call -> call.message().get("thread_ts").asText())
                .containsExactly(post.ts());
    }

    @Test
    @Order(3)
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
    @Order(4)
    void aDeadWebhookDelaysNothingElseAndItsDeliveriesSurviveARestart() throws IOException {
        await().until(() ->
                !outposts.webhook.heard("audit.checkpoint", "checkpoint").isEmpty());
        outposts.webhook.down = true;
        String blocked = asker.ask("wipe", "{}").id();
        outposts.posted(new Agent("lemonade-seller", asker.gate()).ask("not_the_demo", "{}"));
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
    @Order(5)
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

    private List<String> everyRecord() {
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
