package dev.nodgate.evidence.report;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import dev.nodgate.events.VisibleText;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A report in words, for the dashboard, the saved page and the terminal alike. */
public record ReportView(Report report) {
    public static final List<String> COLUMNS =
            List.of("Requests", "Approval rate", "Expiry rate", "Median", "p90", "Payload changed", "No result");

    private static final int MAX_ROWS = 25;

    public record Tile(String label, String value) {}

    /** Rows beyond the busiest are only counted. */
    public record Table(String heading, List<Row> rows, int more) {}

    public record Row(String name, List<Tile> cells) {}

    public record Flag(String kind, String text, @Nullable UUID actionId) {}

    /** The bars are stacked from the bottom. */
    public record Bar(int x, long y, long height, String outcome, String title) {}

    public record Speed(String label, long decisions) {}

    public List<String> columns() {
        return COLUMNS;
    }

    public String period() {
        var format = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm").withZone(ZoneOffset.UTC);
        return format.format(report.from()) + " to " + format.format(report.to()) + " UTC";
    }

    public List<Tile> tiles() {
        Report.Figures all = report.overall();
        return List.of(
                new Tile("Requests", count(all.requests())),
                new Tile("Approval rate", percent(all.approvalRate())),
                new Tile("Median time to decide", time(all.medianSeconds())),
                new Tile("p90 time to decide", time(all.p90Seconds())),
                new Tile("Expired", count(all.expired())),
                new Tile("Expiry rate", percent(all.expiryRate())),
                new Tile("Payload-changed refusals", count(all.payloadChanged())),
                new Tile("Claims with no result", count(all.unreportedClaims())));
    }

    public List<Flag> flags() {
        var flags = new ArrayList<Flag>();
        for (Report.Figures row : report.flags().rubberStamp()) {
            String text = "%s approved %d of %d, at a median of %s."
                    .formatted(name(row.name()), row.approved(), row.requests(), time(row.medianSeconds()));
            flags.add(new Flag("Rubber stamp", text, null));
        }
        for (Report.Execution run : Iterables.limit(report.flags().unmatchedExecute(), MAX_ROWS)) {
            flags.add(new Flag(
                    "Unmatched execute",
                    "%s reported running %s, which nothing had allowed.".formatted(name(run.agent()), run.actionId()),
                    run.actionId()));
        }
        long more = report.flags().unmatchedExecuteCount() - MAX_ROWS;
        if (more > 0) flags.add(new Flag("Unmatched execute", "And " + count(more) + " more.", null));
        return flags;
    }

    public List<String> costlyRules() {
        return report.nearlyAlwaysApproved().stream()
                .map(row -> String.format(
                        Locale.US,
                        "%s: %s approved of %,d requests, for %.2f hours of waiting.",
                        name(row.name()),
                        percent(row.approvalRate()),
                        row.requests(),
                        row.waitingHours()))
                .toList();
    }

    public List<Table> tables() {
        return List.of(
                table("Approver", report.byApprover()),
                table("Rule", report.byRule()),
                table("Tool", report.byTool()),
                table("Agent", report.byAgent()));
    }

    public List<Bar> bars() {
        var bars = new ArrayList<Bar>();
        for (int x = 0; x < report.byDay().size(); x++) {
            Report.Figures day = report.byDay().get(x);
            long top = peak();
            for (var part : ImmutableMap.of(
                            "approved", day.approved(), "denied", day.denied(), "expired", day.expired())
                    .entrySet()) {
                top -= part.getValue();
                if (part.getValue() > 0)
                    bars.add(new Bar(
                            x,
                            top,
                            part.getValue(),
                            part.getKey(),
                            part.getValue() + " " + part.getKey() + " on " + day.name()));
            }
        }
        return bars;
    }

    public long peak() {
        return Math.max(
                1,
                report.byDay().stream()
                        .mapToLong(day -> day.approved() + day.denied() + day.expired())
                        .max()
                        .orElse(0));
    }

    public int days() {
        return report.byDay().size();
    }

    public String firstDay() {
        return report.byDay().get(0).name();
    }

    public String lastDay() {
        return report.byDay().get(days() - 1).name();
    }

    public List<Speed> speeds() {
        return report.timeToDecision().stream()
                .map(band -> new Speed(
                        band.underSeconds() == null
                                ? "Longer"
                                : "Under " + time((double) band.underSeconds()).replace(".0", ""),
                        band.decisions()))
                .toList();
    }

    public long decisions() {
        return Math.max(1, report.overall().approved() + report.overall().denied());
    }

    private static Table table(String heading, List<Report.Figures> rows) {
        return new Table(
                heading,
                rows.stream().limit(MAX_ROWS).map(ReportView::row).toList(),
                Math.max(0, rows.size() - MAX_ROWS));
    }

    private static Row row(Report.Figures row) {
        List<String> values = List.of(
                count(row.requests()),
                percent(row.approvalRate()),
                percent(row.expiryRate()),
                time(row.medianSeconds()),
                time(row.p90Seconds()),
                count(row.payloadChanged()),
                count(row.unreportedClaims()));
        return new Row(
                name(row.name()),
                IntStream.range(0, values.size())
                        .mapToObj(i -> new Tile(COLUMNS.get(i), values.get(i)))
                        .toList());
    }

    private static String name(String name) {
        return name.isEmpty() ? "(unknown)" : VisibleText.of(name);
    }

    private static String count(long count) {
        return String.format(Locale.US, "%,d", count);
    }

    private static String percent(@Nullable Double rate) {
        return rate == null ? "–" : String.format(Locale.US, "%.1f%%", 100 * rate);
    }

    private static String time(@Nullable Double seconds) {
        if (seconds == null) return "–";
        if (seconds < 120) return String.format(Locale.US, "%.1f s", seconds);
        return seconds < 7200
                ? String.format(Locale.US, "%.1f min", seconds / 60)
                : String.format(Locale.US, "%.1f h", seconds / 3600);
    }
}
