package dev.nodgate.notify.slack;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Iterables;
import com.slack.api.methods.MethodsClient;
import com.slack.api.methods.SlackApiException;
import com.slack.api.methods.SlackApiTextResponse;
import com.slack.api.webhook.WebhookResponse;
import dev.nodgate.api.Destinations;
import dev.nodgate.events.json.Wire;
import dev.nodgate.notify.delivery.Attempt;
import dev.nodgate.notify.delivery.Courier;
import dev.nodgate.notify.delivery.Lane;
import dev.nodgate.notify.delivery.Medium;
import dev.nodgate.notify.delivery.Notice;
import dev.nodgate.notify.delivery.Posted;
import dev.nodgate.notify.subjects.Subject;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Sends with a bot token or, where there is none, to an incoming webhook. */
@Singleton
class SlackCourier implements Courier.OfDigests {
    /** These are about the message. Others, such as {@code not_in_channel}, someone can put right. */
    private static final Set<String> FINAL_ERRORS = Set.of(
            "invalid_blocks",
            "invalid_blocks_format",
            "invalid_payload",
            "invalid_arguments",
            "msg_too_long",
            "msg_blocks_too_long",
            "no_text",
            "message_not_found",
            "cant_update_message",
            "edit_window_closed",
            "user_not_in_channel");

    /** Updates and private replies share a lane, which one closed channel must not fill with retries. */
    private static final Set<String> CLOSED_CHANNEL = Set.of("is_archived", "channel_not_found", "not_in_channel");

    record PrivateReply(String channel, String user, String text) {}

    private final SlackAccess slack;

    SlackCourier(SlackAccess slack) {
        this.slack = slack;
    }

    @Override
    public Set<Medium> media() {
        if (slack.botToken.isPresent()) return Set.of(Medium.SLACK, Medium.SLACK_UPDATE, Medium.SLACK_PRIVATE);
        return slack.incomingWebhook.isPresent() ? Set.of(Medium.SLACK_WEBHOOK) : Set.of();
    }

    @Override
    public List<Lane> defaultLanes() {
        if (slack.botToken.isEmpty()) return media().stream().map(Lane::of).toList();
        return slack.channel.stream()
                .map(channel -> new Lane(Medium.SLACK, channel))
                .toList();
    }

    @Override
    public List<Destinations.Destination> describe() {
        String posting = slack.botToken.isPresent()
                ? slack.channel
                        .map(channel -> "To " + channel)
                        .orElse("By routes only: NODGATE_SLACK_CHANNEL is not set")
                : slack.incomingWebhook.isPresent()
                        ? "To an incoming webhook, with links only"
                        : "Set NODGATE_SLACK_BOT_TOKEN";
        boolean decides = slack.botToken.isPresent() && slack.hearsClicks();
        String deciding = !decides
                ? "Set a bot token, and NODGATE_SLACK_APP_TOKEN or NODGATE_SLACK_SIGNING_SECRET"
                : slack.appToken.isPresent() ? "Over Socket Mode" : "Over the request URL";
        return List.of(
                new Destinations.Destination("Slack", !media().isEmpty(), posting),
                new Destinations.Destination("Slack buttons", decides, deciding));
    }

    @Override
    public int digestSize() {
        return BlockKit.DIGEST_SIZE;
    }

    @Override
    public Attempt send(Notice notice, @Nullable Subject subject) throws IOException {
        Lane lane = notice.lane();
        if (notice.kind() == Notice.Kind.TEST) return post(lane, BlockKit.note(TEST_TEXT, TEST_TEXT), null, false);
        if (notice.kind() == Notice.Kind.EXPLANATION) {
            PrivateReply reply = Wire.read(notice.payload(), PrivateReply.class);
            BlockKit.Message message =
                    BlockKit.note("Your click did not count.", "Your click did not count. " + reply.text());
            return call(methods -> followUpOutcome(methods.chatPostEphemeral(request -> request.channel(reply.channel())
                    .user(reply.user())
                    .text(message.text())
                    .blocks(message.blocks()))));
        }
        if (subject == null) return new Attempt.Rejected("Its request is no longer kept.");
        if (notice.kind() == Notice.Kind.REMINDER)
            return post(
                    lane,
                    slack.blockKit.reminder(subject),
                    notice.posted().map(Posted::ts).orElse(null),
                    false);
        BlockKit.Message message = slack.blockKit.of(subject, lane.medium() != Medium.SLACK_WEBHOOK);
        if (notice.kind() == Notice.Kind.ANNOUNCEMENT) return post(lane, message, null, true);
        Posted posted = notice.posted().orElseThrow();
        return call(methods -> followUpOutcome(methods.chatUpdate(request -> request.channel(posted.channel())
                .ts(posted.ts())
                .text(message.text())
                .blocks(message.blocks()))));
    }

    @Override
    public Attempt sendDigest(Lane lane, List<Subject> subjects) throws IOException {
        return post(lane, slack.blockKit.digest(subjects), null, false);
    }

    private Attempt post(Lane lane, BlockKit.Message message, @Nullable String thread, boolean updatedLater)
            throws IOException {
        if (lane.medium() == Medium.SLACK_WEBHOOK) return toIncomingWebhook(message);
        return call(methods -> {
            var response = methods.chatPostMessage(request -> request.channel(lane.address())
                    .text(message.text())
                    .blocks(message.blocks())
                    .threadTs(thread)
                    .replyBroadcast(thread != null)
                    .mrkdwn(false)
                    .unfurlLinks(false)
                    .unfurlMedia(false));
            boolean canUpdate = updatedLater && response.getTs() != null;
            return outcome(
                    response,
                    canUpdate
                            ? new Posted(requireNonNullElse(response.getChannel(), lane.address()), response.getTs())
                            : null);
        });
    }

    private Attempt toIncomingWebhook(BlockKit.Message message) throws IOException {
        WebhookResponse response =
                slack.sdk().send(slack.incomingWebhook.orElseThrow().toString(), message.json());
        if (response.getCode() == 200) return Attempt.SENT;
        String error = "Slack answered " + response.getCode() + ": " + response.getBody();
        return response.getCode() == 400
                ? new Attempt.Rejected(error)
                : Attempt.Deferred.after(
                        error, Iterables.getFirst(response.getHeaders().getOrDefault("retry-after", List.of()), null));
    }

    private interface Call {
        Attempt make(MethodsClient methods) throws IOException, SlackApiException;
    }

    private Attempt call(Call call) throws IOException {
        try {
            return call.make(slack.sdk().methods(slack.botToken.orElseThrow()));
        } catch (SlackApiException e) {
            return Attempt.Deferred.after(
                    "Slack answered " + e.getResponse().code() + ".",
                    e.getResponse().header("Retry-After"));
        }
    }

    private static Attempt followUpOutcome(SlackApiTextResponse response) {
        Attempt attempt = outcome(response, null);
        return attempt instanceof Attempt.Deferred deferred
                        && CLOSED_CHANNEL.contains(String.valueOf(response.getError()))
                ? new Attempt.Rejected(deferred.error())
                : attempt;
    }

    /** Slack reports most errors with status 200. */
    private static Attempt outcome(SlackApiTextResponse response, @Nullable Posted posted) {
        if (response.isOk()) return new Attempt.Sent(posted);
        String error = "Slack said " + response.getError() + ".";
        return FINAL_ERRORS.contains(String.valueOf(response.getError()))
                ? new Attempt.Rejected(error)
                : new Attempt.Deferred(error);
    }
}
