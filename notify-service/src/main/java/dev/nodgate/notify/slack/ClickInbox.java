package dev.nodgate.notify.slack;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import dev.nodgate.events.ActionEvent;
import dev.nodgate.events.Ids;
import dev.nodgate.events.SlackEvent;
import dev.nodgate.events.json.Wire;
import dev.nodgate.kit.Digests;
import dev.nodgate.kit.store.Store;
import dev.nodgate.kit.store.Tx;
import dev.nodgate.notify.delivery.Lane;
import dev.nodgate.notify.delivery.Medium;
import dev.nodgate.notify.delivery.Notice;
import dev.nodgate.notify.delivery.NoticeTable;
import dev.nodgate.notify.subjects.SubjectTable;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Stores each click that Slack has vouched for, and passes it on to be judged. */
@Singleton
public class ClickInbox {
    public static final String FORGOTTEN = "at < now() - interval '7 days'";

    private static final Pattern SLACK_ID = Pattern.compile("[\\w#.-]{1,100}");

    private final Store store;

    ClickInbox(Store store) {
        this.store = store;
    }

    /** Completes once the click is on disk. Anything but a press of Approve or Deny is ignored. */
    CompletableFuture<Boolean> accept(JsonNode payload) {
        JsonNode action = payload.at("/actions/0");
        String button = action.path("action_id").asText();
        List<String> value = Splitter.on(' ').splitToList(action.path("value").asText());
        Optional<UUID> request = Ids.parse(value.get(0));
        // In a channel shared between organisations, a member's own workspace is not the app's.
        String workspace =
                payload.at("/user/team_id").asText(payload.at("/team/id").asText("none"));
        String user = payload.at("/user/id").asText();
        String channel = payload.at("/channel/id")
                .asText(payload.at("/container/channel_id").asText());
        boolean isDecision = payload.path("type").asText().equals("block_actions")
                && (button.equals(BlockKit.APPROVE) || button.equals(BlockKit.DENY));
        if (!isDecision
                || request.isEmpty()
                || value.size() != 2
                || !Stream.of(workspace, user, channel)
                        .allMatch(id -> SLACK_ID.matcher(id).matches())) {
            return CompletableFuture.completedFuture(false);
        }
        String reason = payload.at("/state/values/" + BlockKit.REASON + "/" + BlockKit.REASON + "/value")
                .asText("");
        var grounds = new ActionEvent.Grounds(value.get(1), Ascii.truncate(reason, SlackText.MAX_SECTION, ""));
        String key = Digests.of(
                workspace, user, action.toString(), payload.path("trigger_id").asText());
        return store.change(tx -> {
            var click = new SlackEvent.Clicked(
                    tx.moment().newId(),
                    tx.now(),
                    request.get(),
                    workspace,
                    user,
                    button.equals(BlockKit.APPROVE),
                    grounds);
            if (tx.sql()
                            .execute(
                                    "insert into clicks values (?, ?, ?, ?, ?) on conflict do nothing",
                                    key,
                                    click.id(),
                                    channel,
                                    user,
                                    tx.now())
                    == 0) return false;
            boolean unseen = click.approves()
                    && SubjectTable.find(tx.sql(), click.actionId())
                            .filter(subject -> !BlockKit.showsWhole(subject))
                            .isPresent();
            if (unseen) explain(tx, click.id(), "Slack cannot show these parameters whole. Approve on the dashboard.");
            else tx.publish(click);
            return true;
        });
    }

    /** Only the one who clicked sees it. */
    public static void explain(Tx tx, UUID clickId, String why) {
        tx.sql()
                .select("select channel, slack_user from clicks where id = ?", clickId)
                .map((row, context) -> new SlackCourier.PrivateReply(row.getString(1), row.getString(2), why))
                .findOne()
                .ifPresent(reply -> NoticeTable.add(
                        tx,
                        Notice.of(
                                Ids.next(),
                                Lane.of(Medium.SLACK_PRIVATE),
                                Notice.Kind.EXPLANATION,
                                null,
                                Wire.bytes(reply)),
                        tx.now()));
    }
}
