package dev.nodgate.notify.subjects;

import dev.nodgate.events.ActionEvent;
import dev.nodgate.events.Event;
import dev.nodgate.events.PlanEvent;
import dev.nodgate.events.Selftests;
import dev.nodgate.events.SlackEvent;
import dev.nodgate.kit.store.Tx;
import dev.nodgate.notify.delivery.Lane;
import dev.nodgate.notify.delivery.Notice;
import dev.nodgate.notify.delivery.NoticeTable;
import dev.nodgate.notify.delivery.Posted;
import dev.nodgate.notify.routing.Routes;
import dev.nodgate.notify.slack.ClickInbox;
import dev.nodgate.notify.webhook.EventFeed;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.UUID;

/** Turns events into notices, in the transaction that consumes them. */
@Singleton
public class Announcer {
    /** The demo's requests last ten seconds, and are for its own page. */
    private static final String DEMO_POLICY = "lemonade@";

    private static final String DEMO_TOOL = "purchase";

    /** An older event is from a backlog, whose next records may say that it has ended. */
    private static final Duration BACKLOG = Duration.ofSeconds(3);

    private final Routes routes;
    private final EventFeed feed;

    Announcer(Routes routes, EventFeed feed) {
        this.routes = routes;
        this.feed = feed;
    }

    public void follow(Tx tx, Event event) {
        if (isSelftest(tx, event)) return;
        boolean isDemo = isDemo(event);
        if (event instanceof ActionEvent.Queued queued) open(tx, Subject.of(queued), !isDemo);
        else if (event instanceof PlanEvent.Queued queued) open(tx, Subject.of(queued), true);
        else if (event instanceof ActionEvent.Decided decided)
            end(
                    tx,
                    decided.actionId(),
                    new Subject.Ending(
                            decided.outcome(),
                            decided.operator(),
                            decided.content().reason()));
        else if (event instanceof PlanEvent.Decided decided)
            end(
                    tx,
                    decided.planId(),
                    new Subject.Ending(
                            decided.outcome(),
                            decided.operator(),
                            decided.content().reason()));
        else if (event instanceof ActionEvent.Edited edit)
            SubjectTable.ROWS.find(tx, edit.actionId()).ifPresent(subject -> update(tx, subject.edited(edit)));
        else if (event instanceof ActionEvent.Voted vote)
            SubjectTable.ROWS
                    .find(tx, vote.actionId())
                    .ifPresent(subject -> update(tx, subject.votedBy(vote.operator())));
        else if (event instanceof SlackEvent.ClickRefused refused)
            ClickInbox.explain(tx, refused.clickId(), refused.content().reason());
        if (!isDemo && !(event instanceof SlackEvent)) feed.offer(tx, event);
    }

    /** Any agent can take the seller's name, so its other calls and its violations are told like anyone's. */
    private static boolean isDemo(Event event) {
        boolean isPurchase =
                (event instanceof ActionEvent.Queued queued && queued.tool().equals(DEMO_TOOL))
                        || (event instanceof ActionEvent.Decided decided
                                && decided.tool().equals(DEMO_TOOL));
        return isPurchase && policiesOf(event).stream().anyMatch(policy -> policy.startsWith(DEMO_POLICY));
    }

    private static boolean isSelftest(Tx tx, Event event) {
        if (event instanceof ActionEvent.ClaimRefused refused)
            return SubjectTable.isSelftest(tx.sql(), refused.actionId());
        if (!Selftests.ranUnder(policiesOf(event))) return false;
        SubjectTable.markSelftest(tx, ((ActionEvent) event).actionId());
        return true;
    }

    private static List<String> policiesOf(Event event) {
        if (event instanceof ActionEvent.Queued queued) return queued.policies();
        if (event instanceof ActionEvent.Decided decided) return decided.policies();
        if (event instanceof ActionEvent.Edited edited) return edited.policies();
        return event instanceof ActionEvent.Judged judged ? judged.policies() : List.of();
    }

    private void open(Tx tx, Subject subject, boolean announces) {
        SubjectTable.save(tx, subject);
        if (!announces || !routes.reachPeople()) return;
        Instant due =
                subject.createdAt().plus(BACKLOG).isBefore(tx.now()) ? tx.now().plus(BACKLOG) : tx.now();
        for (Lane lane : routes.lanesFor(tx.sql(), subject))
            NoticeTable.add(tx, Notice.about(subject, lane, Notice.Kind.ANNOUNCEMENT, null), due);
    }

    private void end(Tx tx, UUID id, Subject.Ending ending) {
        SubjectTable.ROWS.find(tx, id).ifPresent(subject -> {
            if (routes.reachPeople()) NoticeTable.skipWaiting(tx, id);
            update(tx, subject.ended(ending));
        });
    }

    private void update(Tx tx, Subject subject) {
        SubjectTable.save(tx, subject);
        if (!routes.reachPeople()) return;
        for (Posted posted : NoticeTable.postedAbout(tx.sql(), subject.id()))
            NoticeTable.add(tx, Notice.update(subject, posted), tx.now());
    }
}
