package dev.nodgate.approval.requests;

import dev.nodgate.api.Vote;
import dev.nodgate.events.Quorum;
import dev.nodgate.events.json.Json;
import dev.nodgate.policy.Demand;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The payload that is before people, and what its approval needs. An edit replaces all of it. */
record Terms(
        String rule,
        String paramsHash,
        Demand demand,
        @Nullable Edit edit) {
    record Edit(String operator, Json params) {}

    /** Empty if this operator's approval would count. */
    Optional<Request.Refusal> objectionTo(Vote vote) {
        if (demand.bars(vote.operator())) return Optional.of(Request.Refusal.OWN_AGENT);
        boolean inGroup = demand.approvers().isEmpty()
                || demand.approvers().stream().anyMatch(quorum -> vote.groups().contains(quorum.group()));
        return inGroup ? Optional.empty() : Optional.of(Request.Refusal.NOT_AN_APPROVER);
    }

    /** The groups from which more approvals are needed. */
    List<String> shortOf(List<Vote> votes) {
        return demand.approvers().stream()
                .filter(quorum -> votes.stream()
                                .filter(vote -> vote.groups().contains(quorum.group()))
                                .count()
                        < quorum.count())
                .map(Quorum::group)
                .toList();
    }
}
