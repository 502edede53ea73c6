package dev.nodgate.system.notifications;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.hash.Hashing;
import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetup;
import dev.nodgate.events.Service;
import dev.nodgate.system.support.Deployment;
import dev.nodgate.system.support.Http;
import dev.nodgate.system.support.Reply;
import jakarta.mail.Message;
import jakarta.mail.MessagingException;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** A deployment that has Slack, a webhook and a mail server to send to. */
final class Outposts implements AutoCloseable {
    static final String SIGNING_SECRET = "signing-secret-of-the-app";
    private static final String SMTP_PASSWORD = "smtp-secret-word";
    static final List<String> SECRETS = List.of(
            SlackStandIn.BOT_TOKEN,
            SlackStandIn.APP_TOKEN,
            SlackStandIn.HOOK_PATH,
            SIGNING_SECRET,
            SMTP_PASSWORD,
            WebhookReceiver.KEY,
            WebhookReceiver.PATH);

    final SlackStandIn slack = new SlackStandIn();
    final WebhookReceiver webhook = new WebhookReceiver();
    final Deployment deployment = new Deployment();
    /** Saved as an editor on Windows would. */
    final Path botTokenFile = Files.writeString(
            Files.createTempFile(Deployment.SCRATCH, "token", ""), "\uFEFF" + SlackStandIn.BOT_TOKEN + "\r\n");

    private final GreenMail smtp = new GreenMail(patientSmtp());

    Outposts() throws IOException {
        smtp.start();
        smtp.setUser("nodgate@example.com", "nodgate", SMTP_PASSWORD);
        deployment.with(Map.ofEntries(
                Map.entry("NODGATE_SLACK_BOT_TOKEN_FILE", botTokenFile.toString()),
                Map.entry("NODGATE_SLACK_APP_TOKEN", SlackStandIn.APP_TOKEN),
                Map.entry("NODGATE_SLACK_SIGNING_SECRET", SIGNING_SECRET),
                Map.entry("NODGATE_SLACK_CHANNEL", "#approvals"),
                Map.entry("NODGATE_SLACK_API_URL", slack.url("/api")),
                Map.entry("NODGATE_SLACK_WEBHOOK_URL", slack.url(SlackStandIn.HOOK_PATH)),
                Map.entry("NODGATE_WEBHOOK_URL", webhook.url()),
                Map.entry("NODGATE_WEBHOOK_SECRET", "whsec_" + WebhookReceiver.KEY),
                Map.entry(
                        "NODGATE_SMTP_URL",
                        "smtp://nodgate:" + SMTP_PASSWORD + "@127.0.0.1:"
                                + smtp.getSmtp().getPort()),
                Map.entry("NODGATE_MAIL_FROM", "nodgate@example.com"),
                Map.entry("NODGATE_MAIL_TO", "approvers@example.com")));
    }

    private static ServerSetup patientSmtp() {
        var setup = new ServerSetup(0, "127.0.0.1", "smtp");
        setup.setServerStartupTimeout(30_000);
        return setup;
    }

    /** The first such call, once Slack has it. */
    SlackStandIn.Call slackCall(String method, String mentioning) {
        return await().until(
                        () -> slack.accepted.stream()
                                .filter(call -> call.method().equals(method) && call.mentions(mentioning))
                                .findFirst(),
                        Optional::isPresent)
                .orElseThrow();
    }

    SlackStandIn.Call posted(Reply asked) {
        return slackCall("chat.postMessage", asked.id());
    }

    /** Waits until the post has lost its buttons. */
    void assertClosed(SlackStandIn.Call post, String id, String saying) {
        SlackStandIn.Call update = slackCall("chat.update", id);
        assertThat(update.message().get("ts").asText()).isEqualTo(post.ts());
        assertThat(update.message().toString()).contains(saying).doesNotContain("_agent_action");
    }

    /** What Slack sends when a member presses a message's button. */
    static String press(SlackStandIn.Call post, String button, String user, String reason) {
        JsonNode pressed = post.message().findParents("action_id").stream()
                .filter(element -> element.get("action_id").asText().equals(button + "_agent_action"))
                .findFirst()
                .orElseThrow();
        return """
                {"type":"block_actions","trigger_id":"%s","user":{"id":"%s"},"team":{"id":"T1"},"channel":{"id":"C1"},
                 "state":{"values":{"reason":{"reason":{"value":"%s"}}}},"actions":[%s]}""".formatted(UUID.randomUUID(), user, reason, pressed);
    }

    Reply toRequestUrl(String payload, String secret, Instant at) {
        String body = "payload=" + URLEncoder.encode(payload, UTF_8);
        String signature = "v0="
                + Hashing.hmacSha256(secret.getBytes(UTF_8))
                        .hashString("v0:" + at.getEpochSecond() + ":" + body, UTF_8);
        return Http.at(deployment.ports().url(Service.NOTIFY))
                .with("Content-Type", "application/x-www-form-urlencoded")
                .with("X-Slack-Request-Timestamp", String.valueOf(at.getEpochSecond()))
                .with("X-Slack-Signature", signature)
                .post("/slack/interactions", body);
    }

    String mailTo(String address) throws IOException, MessagingException {
        var all = new StringBuilder();
        for (Message mail : smtp.getReceivedMessages()) {
            if (mail.getAllRecipients()[0].toString().equals(address))
                all.append(mail.getSubject()).append(mail.getContent());
        }
        return all.toString();
    }

    @Override
    public void close() throws IOException, InterruptedException {
        deployment.close();
        smtp.stop();
        webhook.close();
        slack.close();
    }
}
