package dev.nodgate.faults;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import dev.nodgate.events.Status;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares what clients were told with the log. */
public final class Checker {
    public enum Rule {
        EVERY_ANSWER_IS_LOGGED,
        NOTHING_IS_LOGGED_TWICE,
        NOTHING_IS_CLAIMED_TWICE,
        NOTHING_RUNS_UNAPPROVED,
        NO_BUDGET_IS_PASSED,
        NO_FINAL_STATUS_CHANGES,
        EVERY_REQUEST_ENDS
    }

    public record Violation(Rule rule, String detail) {}

    /** A line of the export, as far as the checker reads it. */
    record Entry(Leaf leaf, @Nullable Content content) {
        record Leaf(
                String type,
                @Nullable UUID id,
                @Nullable UUID actionId,
                @Nullable String tool,
                @Nullable String outcome,
                @Nullable String operator) {}

        record Content(@Nullable String run, @Nullable String idempotencyKey, Clients.@Nullable Params params) {}

        boolean is(String type, Status outcome) {
            return leaf.type().equals(type) && outcome.word().equals(leaf.outcome());
        }
    }

    private static final String JUDGED = "action.judged";
    private static final String CLAIMED = "action.claimed";
    private static final String DECIDED = "approval.decided";

    private final History history;
    private final List<Entry> log;
    private final Map<UUID, List<Entry>> logged;
    private final Map<UUID, List<History.Told>> told;
    private final List<Violation> violations = new ArrayList<>();

    private Checker(History history, List<Entry> log) {
        this.history = history;
        this.log = log;
        logged = log.stream()
                .filter(entry -> entry.leaf().actionId() != null)
                .collect(Collectors.groupingBy(
                        entry -> requireNonNull(entry.leaf().actionId())));
        told = history.told.stream().collect(Collectors.groupingBy(History.Told::id));
    }

    static List<Violation> check(History history, List<Entry> log) {
        var checker = new Checker(history, log);
        checker.told.forEach(checker::checkAnswers);
        checker.checkDecisions();
        checker.checkRepeats();
        Sets.union(checker.told.keySet(), checker.logged.keySet()).forEach(checker::checkClaims);
        checker.checkBudgets();
        requestsIn(log).forEach(checker::checkEnding);
        return checker.violations;
    }

    /** Those whose answer was lost too. */
    static List<UUID> requestsIn(List<Entry> log) {
        return log.stream()
                .filter(entry -> entry.is(JUDGED, Status.PENDING))
                .map(entry -> requireNonNull(entry.leaf().actionId()))
                .toList();
    }

    private void checkAnswers(UUID id, List<History.Told> answers) {
        for (History.Told answer : answers) {
            boolean isFirstVerdict = answer.step() == History.Step.ASK && !answer.replayed();
            require(
                    Rule.EVERY_ANSWER_IS_LOGGED,
                    answer,
                    entries(id)
                            .anyMatch(entry -> isFirstVerdict
                                    ? entry.is(JUDGED, answer.status())
                                    : answer.status().word().equals(entry.leaf().outcome())));
            if (answer.proceed() && answer.step() == History.Step.ASK)
                require(
                        Rule.NOTHING_RUNS_UNAPPROVED,
                        answer,
                        answer.status() == Status.ALLOWED
                                && entries(id)
                                        .allMatch(entry -> Traffic.NEED_NOBODY.contains(
                                                entry.leaf().tool())));
            if (!isFinal(answer.status())) continue;
            require(
                    Rule.NO_FINAL_STATUS_CHANGES,
                    answer,
                    answers.stream()
                            .allMatch(other -> other.status() == answer.status()
                                    || (other.sentAt() < answer.heardAt() && !isFinal(other.status()))));
        }
    }

    private void checkDecisions() {
        for (History.Decision decision : history.acknowledged)
            require(
                    Rule.EVERY_ANSWER_IS_LOGGED,
                    decision,
                    entries(decision.id()).anyMatch(entry -> entry.is(DECIDED, decision.outcome())));
    }

    private void checkRepeats() {
        var events = new HashSet<UUID>();
        var verdicts = new HashSet<UUID>();
        var keys = new HashSet<String>();
        for (Entry entry : log) {
            Entry.Leaf leaf = entry.leaf();
            String key = entry.content() == null ? null : entry.content().idempotencyKey();
            if (key != null && leaf.type().equals(JUDGED)) require(Rule.NOTHING_IS_LOGGED_TWICE, key, keys.add(key));
            if (leaf.actionId() != null)
                require(
                        Rule.NOTHING_IS_LOGGED_TWICE,
                        leaf,
                        events.add(leaf.id()) && (!leaf.type().equals(JUDGED) || verdicts.add(leaf.actionId())));
        }
    }

    private void checkClaims(UUID id) {
        List<History.Told> granted = told.getOrDefault(id, List.of()).stream()
                .filter(answer -> answer.proceed() && answer.step() != History.Step.ASK)
                .toList();
        long inLog =
                entries(id).filter(entry -> entry.leaf().type().equals(CLAIMED)).count();
        if (granted.isEmpty() && inLog == 0) return;
        require(
                Rule.NOTHING_IS_CLAIMED_TWICE,
                id,
                inLog <= 1 && granted.stream().map(History.Told::key).distinct().count() <= 1);
        require(
                Rule.NOTHING_RUNS_UNAPPROVED,
                id,
                history.sent.contains(new History.Decision(id, Status.APPROVED))
                        && entries(id)
                                .anyMatch(entry -> entry.is(DECIDED, Status.APPROVED)
                                        && entry.leaf().operator() != null)
                        && granted.stream().allMatch(answer -> answer.step() == History.Step.CLAIM));
    }

    private void checkBudgets() {
        log.stream()
                .filter(entry -> entry.is(JUDGED, Status.ALLOWED)
                        && "spend".equals(entry.leaf().tool()))
                .distinct()
                .map(entry -> requireNonNull(entry.content()))
                .collect(Collectors.groupingBy(
                        call -> requireNonNull(call.run()),
                        Collectors.summingInt(
                                call -> requireNonNull(call.params()).usd())))
                .forEach((run, spent) ->
                        require(Rule.NO_BUDGET_IS_PASSED, run + " spent " + spent, spent <= Traffic.BUDGET));
    }

    private void checkEnding(UUID id) {
        require(
                Rule.NO_FINAL_STATUS_CHANGES,
                id,
                entries(id)
                                .filter(entry -> entry.leaf().type().equals(DECIDED)
                                        && entry.leaf().operator() != null)
                                .distinct()
                                .count()
                        <= 1);
        require(
                Rule.EVERY_REQUEST_ENDS,
                id,
                entries(id).anyMatch(entry -> entry.leaf().type().equals(DECIDED))
                        && told.getOrDefault(id, List.of()).stream().anyMatch(answer -> isFinal(answer.status())));
    }

    private static boolean isFinal(Status status) {
        return status != Status.PENDING && status != Status.APPROVED;
    }

    private Stream<Entry> entries(UUID id) {
        return logged.getOrDefault(id, List.of()).stream();
    }

    private void require(Rule rule, Object subject, boolean holds) {
        if (!holds) violations.add(new Violation(rule, subject.toString()));
    }
}
