package dev.nodgate.cli.commands;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.nodgate.api.ReplayReport;
import dev.nodgate.cli.Failure;
import dev.nodgate.cli.PolicySource;
import dev.nodgate.cli.stack.Host;
import dev.nodgate.events.json.Wire;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "replay",
        description = "Show what the file would have changed over recorded calls, against today's policies.")
final class ReplayCommand implements Callable<Integer> {
    @Parameters(paramLabel = "FILE")
    private Path file;

    @Option(names = "--days", paramLabel = "N", description = "How far back (7), up to 90.")
    private int days = 7;

    @Mixin
    private final DataOption data = new DataOption();

    @Mixin
    private final JsonOption output = new JsonOption();

    @Override
    public Integer call() throws IOException {
        byte[] source = PolicySource.read(file).source().getBytes(UTF_8);
        var last = new ReplayReport.Progress(0, 0, null, null);
        try (InputStream answer = data.operator().stream("/policy-replays?days=" + days, source);
                var lines = new BufferedReader(new InputStreamReader(answer, UTF_8))) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                last = Wire.read(line.getBytes(UTF_8), ReplayReport.Progress.class);
                if (Host.hasTerminal())
                    System.err.printf(Locale.US, "\rReplaying: %,d of %,d entries", last.done(), last.total());
            }
        } finally {
            if (Host.hasTerminal()) System.err.print("\r\033[K");
        }
        ReplayReport report = last.report();
        if (report == null) throw new Failure(requireNonNullElse(last.failure(), "the replay broke off"));
        output.print(report, () -> describe(report));
        return 0;
    }

    private static String describe(ReplayReport report) {
        var text = new StringBuilder("Of %s recorded calls, %s loosened and %s tightened.\n"
                .formatted(number(report.calls()), number(report.loosened()), number(report.tightened())));
        for (ReplayReport.Change change : report.changes()) {
            text.append("\n%s %s of %s: %s -> %s\n"
                    .formatted(
                            change.loosened() ? "LOOSENED" : "tightened",
                            number(change.calls()),
                            change.tool(),
                            change.from().inWords(),
                            change.to().inWords()));
            text.append(examples(change.examples()));
        }
        if (report.masked() > 0) {
            text.append("\n" + number(report.masked()) + " cannot be judged, since a value that matters was masked.\n"
                    + examples(report.maskedExamples()));
        }
        if (report.erased() > 0) text.append("\n" + number(report.erased()) + " more were erased.\n");
        return text + "\n" + load(report.today(), report.candidate());
    }

    private static TextTable load(ReplayReport.Load today, ReplayReport.Load candidate) {
        var table = new TextTable("LOAD ON PEOPLE", "TODAY", "THIS FILE");
        table.add("Requests a day", number(today.perDay()), number(candidate.perDay()));
        Stream.concat(today.groups().stream(), candidate.groups().stream())
                .map(ReplayReport.GroupLoad::group)
                .distinct()
                .sorted()
                .forEach(group -> table.add(
                        "  for " + (group.isEmpty() ? "anyone" : group),
                        perDay(today, group),
                        perDay(candidate, group)));
        table.add("In the busiest hour", number(today.busiestHour()), number(candidate.busiestHour()));
        return table;
    }

    private static String perDay(ReplayReport.Load load, String group) {
        return number(load.groups().stream()
                .filter(own -> own.group().equals(group))
                .mapToDouble(ReplayReport.GroupLoad::perDay)
                .sum());
    }

    private static String examples(List<ReplayReport.Example> calls) {
        return calls.stream()
                .map(call -> "  %s  %s  %s\n".formatted(call.actionId(), call.agent(), call.params()))
                .collect(joining());
    }

    private static String number(Number value) {
        return new DecimalFormat("#,##0.#", DecimalFormatSymbols.getInstance(Locale.US)).format(value);
    }
}
