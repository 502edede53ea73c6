package dev.nodgate.approval.requests;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nodgate.api.Verdict;
import dev.nodgate.api.Vote;
import dev.nodgate.events.ActionEvent;
import dev.nodgate.events.Ids;
import dev.nodgate.events.Moment;
import dev.nodgate.events.Quorum;
import dev.nodgate.events.Status;
import dev.nodgate.events.Tier;
import dev.nodgate.policy.Demand;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class RequestTest {
    private static final Instant DEADLINE = Instant.parse("2030-01-01T09:00:00Z");
    private static final Moment IN_TIME = new Moment(DEADLINE.minusMillis(1), Ids::next);

    private static Request pending(Quorum... approvers) {
        return new Request(
                new UUID(1, 1),
                "agent",
                "tool",
                Tier.APPROVE,
                List.of(),
                "hash",
                DEADLINE.minusSeconds(600),
                DEADLINE,
                new Terms("rule", "hash", new Demand(List.of(approvers), List.of(), false), null),
                Status.PENDING,
                List.of(),
                null,
                null);
    }

    private static Request.Counted vote(Request request, Verdict verdict, String operator, String... groups) {
        return request.count(new Vote(verdict, operator, List.of(groups), IN_TIME.now(), "why"), "hash", IN_TIME);
    }

    private static Request adopt(Request request, Status from, Status outcome) {
        return request.adopt(
                        new ActionEvent.Ended(
                                Ids.next(), DEADLINE, request.id(), "agent", "tool", "rule", from, outcome),
                        IN_TIME)
                .state();
    }

    @Test
    void approvingExactlyAtTheDeadlineExpiresTheRequest() {
        var counted = pending()
                .count(
                        new Vote(Verdict.APPROVE, "a", List.of(), DEADLINE, ""),
                        "hash",
                        new Moment(DEADLINE, Ids::next));

        assertThat(counted.refusal()).isEqualTo(Request.Refusal.EXPIRED);
        assertThat(counted.step().state().status()).isEqualTo(Status.EXPIRED);
    }

    @Test
    void aQuorumNeedsDifferentPeopleFromItsGroup() {
        Request once = vote(pending(new Quorum("finance", 2)), Verdict.APPROVE, "a", "finance")
                .step()
                .state();

        assertThat(once.status()).isEqualTo(Status.PENDING);
        assertThat(vote(once, Verdict.APPROVE, "a", "finance").refusal()).isEqualTo(Request.Refusal.ALREADY_VOTED);
        assertThat(vote(once, Verdict.APPROVE, "b", "sales").refusal()).isEqualTo(Request.Refusal.NOT_AN_APPROVER);
        assertThat(vote(once, Verdict.APPROVE, "b", "finance").step().state().status())
                .isEqualTo(Status.APPROVED);
        assertThat(vote(once, Verdict.DENY, "b").step().state().status()).isEqualTo(Status.DENIED);
    }

    @Test
    void aDecisionThatTheGateOvertookIsKeptAsTooLate() {
        Request approved = vote(pending(), Verdict.APPROVE, "a").step().state();

        Request overtaken = adopt(approved, Status.PENDING, Status.WITHDRAWN);
        Request unclaimed = adopt(approved, Status.APPROVED, Status.EXPIRED);

        assertThat(overtaken.status()).isEqualTo(Status.WITHDRAWN);
        assertThat(overtaken.tooLate()).isEqualTo(approved.votes().get(0));
        assertThat(unclaimed.status()).isEqualTo(Status.EXPIRED);
        assertThat(unclaimed.tooLate()).isNull();
    }
}
