package dev.nodgate.gate.actions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nodgate.events.ActionEvent;
import dev.nodgate.events.Ids;
import dev.nodgate.events.Moment;
import dev.nodgate.events.Status;
import dev.nodgate.events.Step;
import dev.nodgate.events.Tier;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class ActionTest {
    private static final Instant START = Instant.parse("2030-01-01T09:00:00Z");
    private static final Duration CLAIM_WINDOW = Duration.ofMinutes(5);
    private static final Action PENDING = new Action(
            new UUID(1, 1),
            "owner",
            "agent",
            "tool",
            false,
            new Grounding(Tier.APPROVE, "rule", "hash", null, null),
            Status.PENDING,
            START.plusSeconds(600),
            null);

    enum Happening {
        APPROVE,
        APPROVE_OTHER_PAYLOAD,
        APPROVE_ANONYMOUSLY,
        DENY,
        EXPIRE,
        WITHDRAW,
        SWEEP,
        WAIT,
        CLAIM,
        CLAIM_CHANGED,
        CLAIM_BLOCKED,
        CLAIM_AS_ANOTHER
    }

    private static Moment at(long seconds) {
        return new Moment(START.plusSeconds(seconds), Ids::next);
    }

    private static Step<Action> decide(
            Action action, Status outcome, @Nullable String operator, String hash, Moment moment) {
        var decided = new ActionEvent.Decided(
                Ids.next(),
                moment.now(),
                action.id(),
                "agent",
                "tool",
                "rule",
                List.of(),
                outcome,
                operator,
                null,
                null,
                null,
                new ActionEvent.Grounds(hash, "why"));
        return action.adopt(decided, CLAIM_WINDOW, moment);
    }

    @Property(seed = "1", tries = 3000)
    void onlyARealApprovalIsClaimedAndOnlyOnceAndNoFinalStatusChanges(
            @ForAll @net.jqwik.api.constraints.Size(max = 14) List<Happening> history) {
        Action action = PENDING;
        long seconds = 0;
        var seen = new ArrayList<Happening>();
        for (Happening happening : history) {
            if (happening == Happening.WAIT) seconds += 250;
            Moment now = at(seconds);
            Step<Action> step = switch (happening) {
                case APPROVE -> decide(action, Status.APPROVED, "operator", "hash", now);
                case APPROVE_OTHER_PAYLOAD -> decide(action, Status.APPROVED, "operator", "other", now);
                case APPROVE_ANONYMOUSLY -> decide(action, Status.APPROVED, null, "hash", now);
                case DENY -> decide(action, Status.DENIED, "operator", "hash", now);
                case EXPIRE -> decide(action, Status.EXPIRED, null, "hash", now);
                case WITHDRAW -> action.withdraw(now);
                case SWEEP, WAIT -> action.expireIfDue(now);
                case CLAIM ->
                    action.claim("owner", true, Action.Obstacle.NONE, now).step();
                case CLAIM_CHANGED ->
                    action.claim("owner", false, Action.Obstacle.NONE, now).step();
                case CLAIM_BLOCKED ->
                    action.claim("owner", true, Action.Obstacle.BLOCK, now).step();
                case CLAIM_AS_ANOTHER ->
                    action.claim("another", false, Action.Obstacle.NONE, now).step();
            };
            if (action.dueAt() == null || happening == Happening.CLAIM_AS_ANOTHER)
                assertThat(step).isEqualTo(Step.to(action));
            if (step.events().stream().anyMatch(ActionEvent.Claimed.class::isInstance)) {
                assertThat(happening).isEqualTo(Happening.CLAIM);
                assertThat(seen).contains(Happening.APPROVE);
                assertThat(action.status()).isEqualTo(Status.APPROVED);
            }
            seen.add(happening);
            action = step.state();
        }
    }

    @Test
    void anApprovalLapsesExactlyAtTheEndOfItsClaimWindow() {
        Action approved =
                decide(PENDING, Status.APPROVED, "operator", "hash", at(10)).state();

        assertThat(approved.claim("owner", true, Action.Obstacle.NONE, at(309)).refusal())
                .isNull();
        assertThat(approved.claim("owner", true, Action.Obstacle.NONE, at(310)).refusal())
                .isEqualTo(ActionEvent.Refusal.EXPIRED);
    }

    @Test
    void anApprovalThatArrivesAfterTheGraceExpiresTheRequest() {
        assertThat(decide(PENDING, Status.APPROVED, "operator", "hash", at(601))
                        .state()
                        .status())
                .isEqualTo(Status.APPROVED);
        assertThat(decide(PENDING, Status.APPROVED, "operator", "hash", at(602))
                        .state()
                        .status())
                .isEqualTo(Status.EXPIRED);
    }

    @Test
    void aStaleReplayNeverSaysProceed() {
        Answer allowed = Answer.automatic(PENDING.id(), "agent", Status.ALLOWED, PENDING.why());

        assertThat(allowed.asReplay().proceed()).isTrue();
        assertThat(allowed.asStaleReplay().proceed()).isFalse();
    }
}
