package dev.nodgate.approval.slack;

import dev.nodgate.api.Operator;
import dev.nodgate.approval.requests.RequestQueue;
import dev.nodgate.events.Event;
import dev.nodgate.events.PlanEvent;
import dev.nodgate.events.SlackEvent;
import dev.nodgate.kit.http.Problem;
import dev.nodgate.kit.store.Tx;
import java.util.List;
import java.util.Optional;

/** Counts a click as its operator's decision, or says why not. */
public final class Clicks {
    private record Mapping(Operator operator, boolean mayDecide, boolean lapsed) {}

    private Clicks() {}

    public static void follow(Tx tx, Event event) {
        if (!(event instanceof SlackEvent.Clicked click)) return;
        Optional<Mapping> mapping = tx.sql()
                .select(
                        "select name, groups, may_decide, " + SlackUserResource.HAS_LAPSED
                                + " from slack_users join operators on name = operator where workspace = ? and slack_user = ?",
                        click.workspace(),
                        click.slackUser())
                .map((row, context) -> new Mapping(
                        new Operator(row.getString(1), List.of((String[])
                                row.getArray(2).getArray())),
                        row.getBoolean(3),
                        row.getBoolean(4)))
                .findOne();
        try {
            RequestQueue.countClick(tx, click, operatorOf(click, mapping));
        } catch (Problem refusal) {
            tx.publish(new SlackEvent.ClickRefused(
                    tx.moment().newId(),
                    tx.now(),
                    click.actionId(),
                    click.id(),
                    refusal.body().code(),
                    mapping.map(found -> found.operator().name()).orElse(null),
                    new PlanEvent.Reason(refusal.body().detail())));
        }
    }

    private static Operator operatorOf(SlackEvent.Clicked click, Optional<Mapping> found) {
        Mapping mapping = found.orElseThrow(() -> new Problem(
                403,
                "not_mapped",
                "You are not mapped to a Nodgate operator. An admin can map member " + click.slackUser()
                        + " of workspace " + click.workspace() + "."));
        if (mapping.lapsed())
            throw new Problem(
                    403,
                    "mapping_lapsed",
                    "You have not signed in to Nodgate for 30 days. Sign in once, and Slack works again.");
        if (!mapping.mayDecide()) throw new Problem(403, "forbidden", "Your Nodgate account may not decide requests.");
        return mapping.operator();
    }
}
