package dev.nodgate.cli.audit;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.google.common.io.MoreFiles;
import dev.nodgate.cli.Failure;
import dev.nodgate.cli.OperatorClient;
import dev.nodgate.cli.commands.DataOption;
import dev.nodgate.cli.commands.JsonOption;
import dev.nodgate.cli.commands.TextTable;
import dev.nodgate.evidence.PrivateFiles;
import dev.nodgate.evidence.report.ExportStories;
import dev.nodgate.evidence.report.Report;
import dev.nodgate.evidence.report.ReportView;
import dev.nodgate.evidence.report.Reporter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "report",
        description = "Measure the oversight in an export, offline; or with no FILE, in the running log's last week.")
final class ShowReport implements Callable<Integer> {
    @Parameters(paramLabel = "FILE", arity = "0..1", description = "A whole export.")
    private @Nullable Path file;

    @Option(names = "--html", paramLabel = "OUT", description = "Also write one self-contained page.")
    private @Nullable Path html;

    @Option(
            names = "--rubber-stamp-decisions",
            paramLabel = "N",
            description = "With FILE: the fewest decisions that are flagged (5).")
    private int decisions = Report.Thresholds.DECISIONS;

    @Option(
            names = "--rubber-stamp-rate",
            paramLabel = "SHARE",
            description = "With FILE: the lowest approval rate that is flagged (0.95).")
    private double rate = Report.Thresholds.APPROVAL_RATE;

    @Option(
            names = "--rubber-stamp-seconds",
            paramLabel = "N",
            description = "With FILE: the median under which it is flagged (5).")
    private int seconds = Report.Thresholds.MEDIAN_SECONDS;

    @Mixin
    private final Filters filters = new Filters();

    @Mixin
    private final DataOption data = new DataOption();

    @Mixin
    private final JsonOption output = new JsonOption();

    @Override
    public Integer call() throws IOException {
        Report report = file == null ? ofRunningLog() : ofFile(file, null);
        output.print(report, () -> describe(new ReportView(report)));
        return 0;
    }

    /** The page lists pending requests and the log itself, so it needs an export. */
    private Report ofRunningLog() throws IOException {
        OperatorClient operator = data.operator();
        Report report = operator.get("/reports/weekly?" + filters.asQuery(), Report.class);
        if (html == null) return report;
        Path export = Files.createTempFile("nodgate-audit", ".jsonl");
        try (var entries = new Progress(operator.stream("/audit/export"), "Exporting", 0)) {
            PrivateFiles.write(export, entries::transferTo);
            return ofFile(export, report);
        } finally {
            Files.delete(export);
        }
    }

    private Report ofFile(Path export, @Nullable Report given) throws IOException {
        ExportStories read;
        try {
            read = ExportStories.read(MoreFiles.asByteSource(export));
        } catch (IOException e) {
            throw Failure.cannotRead(export, e);
        }
        Report report = given != null ? given : measure(read);
        if (html != null) {
            if (Files.exists(html) && Files.isSameFile(html, export))
                throw Failure.wrongUse("--html would overwrite the export");
            PrivateFiles.write(html, SavedPage.render(report, read.stories(), MoreFiles.asByteSource(export)));
        }
        return report;
    }

    private Report measure(ExportStories read) {
        var scope = new Report.Scope(
                requireNonNullElse(filters.from, read.first()),
                requireNonNullElse(filters.to, read.last().plusMillis(1)),
                filters.agent,
                filters.tool,
                filters.rule,
                filters.outcome,
                filters.operator);
        var reporter = new Reporter(scope, new Report.Thresholds(decisions, rate, Duration.ofSeconds(seconds)));
        read.stories().forEach(reporter::add);
        return reporter.report();
    }

    private static String describe(ReportView view) {
        var totals = new TextTable("Period", view.period());
        view.tiles().forEach(tile -> totals.add(tile.label(), tile.value()));
        var parts = new ArrayList<>(List.of(totals.toString()));
        parts.add(
                view.flags().isEmpty()
                        ? "No flags."
                        : view.flags().stream()
                                .map(flag -> flag.kind() + ": " + flag.text())
                                .collect(joining("\n")));
        if (!view.costlyRules().isEmpty())
            parts.add("Nearly always approved:\n" + String.join("\n", view.costlyRules()));
        for (ReportView.Table table : view.tables()) {
            var text = new TextTable(Stream.concat(Stream.of(table.heading()), view.columns().stream())
                    .toArray(String[]::new));
            table.rows()
                    .forEach(row -> text.add(Stream.concat(
                                    Stream.of(row.name()), row.cells().stream().map(ReportView.Tile::value))
                            .toArray(String[]::new)));
            if (!table.rows().isEmpty())
                parts.add(text + (table.more() == 0 ? "" : "\nAnd " + table.more() + " more; see --json."));
        }
        return String.join("\n\n", parts);
    }
}
