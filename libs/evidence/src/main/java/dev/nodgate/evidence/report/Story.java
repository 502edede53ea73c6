package dev.nodgate.evidence.report;

import static java.util.Objects.requireNonNullElse;

import dev.nodgate.events.Selftests;
import dev.nodgate.events.Status;
import dev.nodgate.events.Worded;
import dev.nodgate.evidence.log.Leaf;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What became of one action, as far as reports care.
 *
 * @param outcome null unless it went to people. An approval stays approved even if it was never claimed.
 * @param waitedMillis until it stopped being pending
 * @param unmatchedAt when an execution was reported that nothing had allowed
 */
public record Story(
        UUID actionId,
        Instant at,
        String agent,
        String tool,
        String rule,
        @Nullable Status outcome,
        long waitedMillis,
        List<Say> says,
        int payloadChanged,
        boolean claimUnreported,
        @Nullable Instant unmatchedAt) {
    static final String JUDGED = "action.judged";
    static final String REPORTED = "action.reported";
    private static final String CLAIMED = "action.claimed";
    private static final String DECIDED = "approval.decided";

    /** One operator's vote or decision. */
    public record Say(String operator, boolean approves, long afterMillis) {}

    /** From all of an action's leaves, in any order. Empty for a self-test, and for an action of no interest. */
    public static Optional<Story> of(UUID actionId, List<Leaf> unordered) {
        List<Leaf> leaves =
                unordered.stream().sorted(Comparator.comparing(Leaf::at)).toList();
        if (leaves.stream().anyMatch(leaf -> Selftests.ranUnder(leaf.policies()))) return Optional.empty();
        Optional<Leaf> asked = first(leaves, leaf -> leaf.is(JUDGED, "pending"));
        Optional<Leaf> unmatched =
                first(leaves, leaf -> leaf.type().equals(REPORTED) && !wasLetRun(leaf.agent(), leaves));
        int changed = (int) leaves.stream()
                .filter(leaf -> leaf.is("action.claim_refused", "payload_changed"))
                .count();
        if (asked.isEmpty() && unmatched.isEmpty() && changed == 0) return Optional.empty();

        Leaf start = asked.orElse(leaves.get(0));
        // What the gate told the agent comes before a decision that it overtook.
        Optional<Leaf> ending = first(
                        leaves, leaf -> leaf.type().equals("action.ended") && "pending".equals(leaf.from()))
                .or(() -> first(leaves, leaf -> leaf.type().equals(DECIDED) && leaf.operator() != null))
                .or(() -> first(leaves, leaf -> leaf.type().equals(DECIDED)));
        return Optional.of(new Story(
                actionId,
                start.at(),
                requireNonNullElse(
                        unmatched
                                .filter(report -> asked.isEmpty())
                                .orElse(start)
                                .agent(),
                        ""),
                requireNonNullElse(start.tool(), ""),
                requireNonNullElse(start.rule(), ""),
                asked.isEmpty()
                        ? null
                        : ending.map(Leaf::outcome)
                                .flatMap(word -> Worded.find(Status.class, word))
                                .orElse(Status.PENDING),
                ending.map(end -> between(start, end)).orElse(0L),
                says(start, leaves),
                changed,
                first(leaves, leaf -> leaf.type().equals(CLAIMED))
                        .filter(claim -> first(
                                        leaves,
                                        leaf -> leaf.type().equals(REPORTED)
                                                && Objects.equals(leaf.agent(), claim.agent()))
                                .isEmpty())
                        .isPresent(),
                unmatched.map(Leaf::at).orElse(null)));
    }

    private static boolean wasLetRun(@Nullable String agent, List<Leaf> leaves) {
        return leaves.stream()
                .anyMatch(leaf -> (leaf.is(JUDGED, "allowed") || leaf.type().equals(CLAIMED))
                        && Objects.equals(leaf.agent(), agent));
    }

    private static List<Say> says(Leaf start, List<Leaf> leaves) {
        var says = new ArrayList<Say>();
        for (Leaf leaf : leaves) {
            boolean isSay = leaf.type().equals(DECIDED) || leaf.type().equals("approval.voted");
            if (isSay && leaf.operator() != null)
                says.add(new Say(leaf.operator(), !"denied".equals(leaf.outcome()), between(start, leaf)));
        }
        return says;
    }

    private static long between(Leaf start, Leaf end) {
        return Math.max(0, Duration.between(start.at(), end.at()).toMillis());
    }

    private static Optional<Leaf> first(List<Leaf> leaves, Predicate<Leaf> wanted) {
        return leaves.stream().filter(wanted).findFirst();
    }
}
