package dev.nodgate.evidence.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import com.google.common.collect.Collections2;
import dev.nodgate.events.Status;
import dev.nodgate.evidence.log.Leaf;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReporterTest {
    private static final Instant START = Instant.parse("2030-01-01T09:00:00Z");
    private static final UUID ID = new UUID(0, 1);

    /** Each step is "SECONDS TYPE OUTCOME", and perhaps the operator, the status ended from, or another agent. */
    private static List<Leaf> leaves(String... steps) {
        return Arrays.stream(steps)
                .map(step -> Splitter.on(' ').splitToList(step + " "))
                .map(words -> new Leaf(
                        words.get(1),
                        START.plusSeconds(Long.parseLong(words.get(0))),
                        ID,
                        words.get(3).equals("impostor") ? "impostor" : "bot",
                        "pay",
                        words.get(2),
                        "large",
                        words.get(1).startsWith("approval.") ? Strings.emptyToNull(words.get(3)) : null,
                        words.get(3),
                        null,
                        null))
                .toList();
    }

    private static Story decided(int seconds, String outcome, String operator) {
        return Story.of(
                        ID,
                        leaves("0 action.judged pending", seconds + " approval.decided " + outcome + " " + operator))
                .orElseThrow();
    }

    private static Report report(List<Story> stories) {
        var reporter = new Reporter(
                new Report.Scope(START, START.plus(Duration.ofDays(7)), null, null, null, null, null),
                new Report.Thresholds(5, 0.95, Duration.ofSeconds(5)));
        stories.forEach(reporter::add);
        return reporter.report();
    }

    @Test
    void theOrderInWhichEventsArriveMakesNoDifference() {
        List<Leaf> leaves = leaves(
                "0 action.judged pending",
                "4 approval.voted x ann",
                "9 approval.decided approved bo",
                "10 action.claimed claimed",
                "11 action.reported succeeded");

        assertThat(Collections2.permutations(leaves))
                .allSatisfy(order -> assertThat(Story.of(ID, order))
                        .contains(new Story(
                                ID,
                                START,
                                "bot",
                                "pay",
                                "large",
                                Status.APPROVED,
                                9000,
                                List.of(new Story.Say("ann", true, 4000), new Story.Say("bo", true, 9000)),
                                0,
                                false,
                                null)));
    }

    @Test
    void anExecutionIsUnmatchedUnlessThatAgentWasLetRunIt() {
        assertThat(Story.of(ID, leaves("0 action.judged allowed", "1 action.reported failed")))
                .isEmpty();
        for (List<Leaf> unmatched : List.of(
                leaves("1 action.reported succeeded"),
                leaves("0 action.judged blocked", "1 action.reported succeeded"),
                leaves("0 action.judged allowed", "1 action.reported succeeded impostor"),
                leaves("0 action.judged pending", "1 approval.decided approved ann", "2 action.reported succeeded"))) {
            assertThat(report(List.of(Story.of(ID, unmatched).orElseThrow()))
                            .flags()
                            .unmatchedExecuteCount())
                    .isOne();
        }
    }

    @Test
    void anOvertakenDecisionDoesNotCountButAnUnclaimedApprovalDoes() {
        assertThat(Story.of(
                                ID,
                                leaves(
                                        "0 action.judged pending",
                                        "5 approval.decided approved ann",
                                        "6 action.ended withdrawn pending"))
                        .orElseThrow()
                        .outcome())
                .isEqualTo(Status.WITHDRAWN);
        assertThat(Story.of(
                                ID,
                                leaves(
                                        "0 action.judged pending",
                                        "5 approval.decided approved ann",
                                        "305 action.ended expired approved",
                                        "306 approval.decided expired"))
                        .orElseThrow()
                        .outcome())
                .isEqualTo(Status.APPROVED);
    }

    @Test
    void ratesTimesAndWaitingHoursAreAsDefined() {
        Report.Figures all = report(List.of(
                        decided(10, "approved", "ann"),
                        decided(20, "approved", "ann"),
                        decided(60, "denied", "bo"),
                        decided(600, "expired", ""),
                        decided(30, "withdrawn", "")))
                .overall();

        assertThat(all).isEqualTo(new Report.Figures("overall", 5, 2, 1, 1, 1, 0, 0.5, 0.25, 20.0, 52.0, 0.2, 0, 0));
    }

    @ParameterizedTest
    @CsvSource({"5, 0, 4, true", "4, 0, 4, false", "5, 0, 5, false", "19, 1, 1, true", "18, 1, 1, false"})
    void aRubberStampIsManyFastApprovals(int approvals, int denials, int seconds, boolean flagged) {
        var stories = new ArrayList<>(Collections.nCopies(approvals, decided(seconds, "approved", "ann")));
        stories.addAll(Collections.nCopies(denials, decided(seconds, "denied", "ann")));

        assertThat(report(stories).flags().rubberStamp()).hasSize(flagged ? 1 : 0);
    }
}
