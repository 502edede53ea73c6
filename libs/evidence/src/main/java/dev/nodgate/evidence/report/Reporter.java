package dev.nodgate.evidence.report;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Comparators;
import dev.nodgate.events.Status;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;

/** Makes a report from stories. The audit service and the command line both use it. */
public final class Reporter {
    private static final List<Long> BAND_SECONDS = List.of(5L, 30L, 120L, 600L, Long.MAX_VALUE);
    private static final int MIN_DAYS = 7;
    private static final int MAX_DAYS = 62;
    private static final int MAX_EXECUTIONS = 100;

    private final Report.Scope scope;
    private final Report.Thresholds thresholds;
    private final Counter overall = new Counter();
    private final Map<String, Counter> tools = new HashMap<>();
    private final Map<String, Counter> rules = new HashMap<>();
    private final Map<String, Counter> agents = new HashMap<>();
    private final Map<String, Counter> approvers = new HashMap<>();
    private final Map<LocalDate, Counter> days = new HashMap<>();
    private final Queue<Report.Execution> unmatched = new PriorityQueue<>(Comparator.comparing(Report.Execution::at));
    private long unmatchedCount;

    public Reporter(Report.Scope scope, Report.Thresholds thresholds) {
        this.scope = scope;
        this.thresholds = thresholds;
    }

    public void add(Story story) {
        if (!scope.matches(story)) return;
        if (story.unmatchedAt() != null && scope.holds(story.unmatchedAt())) {
            unmatched.add(new Report.Execution(story.actionId(), story.agent(), story.unmatchedAt()));
            if (++unmatchedCount > MAX_EXECUTIONS) unmatched.remove();
        }
        if (!scope.holds(story.at()) || (story.outcome() == null && story.payloadChanged() == 0)) return;
        for (Counter counter : List.of(
                overall,
                row(tools, story.tool()),
                row(rules, story.rule()),
                row(agents, story.agent()),
                row(days, day(story.at())))) {
            counter.add(story, story.outcome(), story.waitedMillis());
        }
        for (Story.Say say : story.says()) {
            row(approvers, say.operator())
                    .add(story, say.approves() ? Status.APPROVED : Status.DENIED, say.afterMillis());
        }
    }

    public Report report() {
        List<Report.Figures> byRule = busiestFirst(rules);
        List<Report.Figures> byApprover = busiestFirst(approvers);
        double tooFast = thresholds.median().toMillis() / 1000.0;
        return new Report(
                scope.from(),
                scope.to(),
                overall.figures("overall"),
                busiestFirst(tools),
                byRule,
                busiestFirst(agents),
                byApprover,
                byDay(),
                bands(),
                new Report.Flags(
                        byApprover.stream()
                                .filter(row -> isNearlyAlwaysApproved(row)
                                        && requireNonNullElse(row.medianSeconds(), tooFast) < tooFast)
                                .toList(),
                        unmatchedCount,
                        unmatched.stream()
                                .sorted(Comparator.comparing(Report.Execution::at)
                                        .thenComparing(Report.Execution::actionId)
                                        .reversed())
                                .toList()),
                byRule.stream()
                        .filter(this::isNearlyAlwaysApproved)
                        .sorted(Comparator.comparingDouble(Report.Figures::waitingHours)
                                .reversed())
                        .toList());
    }

    private boolean isNearlyAlwaysApproved(Report.Figures row) {
        return row.approved() + row.denied() >= thresholds.decisions()
                && requireNonNullElse(row.approvalRate(), 0.0) >= thresholds.approvalRate();
    }

    private List<Report.Figures> byDay() {
        LocalDate last = day(scope.to().minusMillis(1));
        LocalDate first = Comparators.max(
                Comparators.min(day(scope.from()), last.minusDays(MIN_DAYS - 1)), last.minusDays(MAX_DAYS - 1));
        return first.datesUntil(last.plusDays(1))
                .map(day -> row(days, day).figures(day.toString()))
                .toList();
    }

    private List<Report.Band> bands() {
        var bands = new ArrayList<Report.Band>();
        long faster = 0;
        for (long limit : BAND_SECONDS) {
            long within = overall.decidedWithin(limit);
            bands.add(new Report.Band(limit == Long.MAX_VALUE ? null : limit, within - faster));
            faster = within;
        }
        return bands;
    }

    private static List<Report.Figures> busiestFirst(Map<String, Counter> rows) {
        return rows.entrySet().stream()
                .map(row -> row.getValue().figures(row.getKey()))
                .sorted(Comparator.comparingLong(Report.Figures::requests)
                        .reversed()
                        .thenComparing(Report.Figures::name))
                .toList();
    }

    private static <K> Counter row(Map<K, Counter> rows, K key) {
        return rows.computeIfAbsent(key, absent -> new Counter());
    }

    private static LocalDate day(Instant time) {
        return LocalDate.ofInstant(time, ZoneOffset.UTC);
    }
}
