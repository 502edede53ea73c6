package dev.nodgate.bench;

import com.google.common.base.Stopwatch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Fills the log through the gate, then times what an auditor does with it. */
final class AuditBench {

    private AuditBench() {}

    static void run(Setup setup) throws Exception {
        Workload workload = setup.workload();
        try (Product nodgate = setup.product()) {
            Instant start = Instant.now();
            Cycles.on(nodgate).whole(Setup.CONNECTIONS, Duration.ofSeconds(10)).print("Approval cycles");
            while (nodgate.operator().auditSize() < setup.entries())
                nodgate.measure(workload.samples(), Setup.CONNECTIONS, Duration.ofSeconds(30))
                        .print("Filling the log");
            System.out.printf(
                    Locale.ROOT,
                    "The log has %,d entries.%n",
                    nodgate.operator().auditSize());
            System.out.printf(
                    Locale.ROOT,
                    "Its tables take %,d bytes an entry.%n",
                    nodgate.auditBytes() / nodgate.operator().auditSize());
            besideAnEmptyLog(nodgate, setup);
            Workload.Body one = workload.samples().get(0).body();
            Instant middle = start.plus(Duration.between(start, Instant.now()).dividedBy(2));
            for (String search : List.of(
                    "",
                    "agent=" + one.agent(),
                    "tool=" + one.tool(),
                    "agent=" + one.agent() + "&tool=" + one.tool(),
                    "outcome=blocked",
                    "outcome=approved",
                    "outcome=blocked&tool=reviewed",
                    "outcome=allowed&rule=none",
                    "outcome=allowed&type=action.claimed",
                    "operator=nobody",
                    "to=" + middle,
                    "to=" + start.plusSeconds(5) + "&outcome=allowed",
                    "from=" + middle + "&to=" + middle.plusSeconds(1) + "&agent=" + one.agent())) {
                nodgate.page("/audit?" + search).print("/audit?" + search.replaceAll("=\\d{4}-[^&]*", "=T"));
            }
            nodgate.page("/violations").print("/violations");
            nodgate.page("/reports").print("/reports");
            timeCommands(nodgate, setup.directory());
        }
    }

    /** In turn with a second deployment, since the host's speed moves while the log fills. */
    private static void besideAnEmptyLog(Product full, Setup setup) throws IOException {
        List<Workload.Sample> samples = setup.workload().samples();
        Path directory = Files.createDirectory(setup.directory().resolve("empty"));
        try (var empty = new Product(directory, setup.workload(), setup.port() + 20)) {
            empty.measure(samples, Setup.CONNECTIONS, setup.length()).print("A new log, warming up");
            Duration length = setup.length().dividedBy(4);
            for (int round = 1; round <= setup.rounds(); round++) {
                full.measure(samples, Setup.CONNECTIONS, length)
                        .print("The full log, round " + round)
                        .printAgainst(
                                "a new log",
                                empty.measure(samples, Setup.CONNECTIONS, length)
                                        .print("A new log, round " + round));
            }
        }
    }

    private static void timeCommands(Product nodgate, Path directory) throws IOException {
        String base = directory.resolve("log").toString();
        long entries = nodgate.operator().auditSize();
        time(
                "audit export",
                entries,
                "audit",
                "export",
                "--out",
                base + ".jsonl",
                "--data",
                nodgate.data().root().toString());
        time(
                "audit verify",
                entries,
                "audit",
                "verify",
                base + ".jsonl",
                "--checkpoint",
                base + ".checkpoint",
                "--key",
                base + ".key");
        time("audit report FILE", entries, "audit", "report", base + ".jsonl");
        time(
                "audit erase --text, preview",
                entries,
                "audit",
                "erase",
                "--text",
                "nowhere",
                "--data",
                nodgate.data().root().toString());
    }

    static void time(String label, long entries, String... arguments) throws IOException {
        var clock = Stopwatch.createStarted();
        Commands.run(
                Map.of("JAVA_TOOL_OPTIONS", label.contains("report") ? "-Xmx512m" : "-Xmx128m"), List.of(arguments));
        double seconds = clock.elapsed().toMillis() / 1000.0;
        System.out.printf(Locale.ROOT, "%-46s %,9.0f entries/s   %.1f s%n", label, entries / seconds, seconds);
    }
}
