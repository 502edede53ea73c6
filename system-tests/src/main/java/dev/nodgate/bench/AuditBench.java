package dev.nodgate.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Stopwatch;
import com.google.common.collect.Lists;
import dev.nodgate.cli.stack.Host;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;

/** Fills the log through the gate, then times what an auditor does with it. */
final class AuditBench {
    private static final int CONNECTIONS = 64;

    private AuditBench() {}

    static void run(Path directory, Workload workload, int port, long entries) throws Exception {
        try (var nodgate = new Product(directory, workload, port)) {
            Instant start = Instant.now();
            nodgate.approvalCycles(CONNECTIONS, Duration.ofSeconds(30)).print("Approval cycles");
            while (nodgate.operator().auditSize() < entries)
                nodgate.measure(workload.samples(), CONNECTIONS, Duration.ofSeconds(30))
                        .print("Filling the log");
            System.out.printf(
                    Locale.ROOT,
                    "The log has %,d entries.%n",
                    nodgate.operator().auditSize());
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
            timeCommands(nodgate, directory);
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
        var command = new ProcessBuilder(
                        Lists.asList(Host.home().resolve("nodgate").toString(), arguments))
                .redirectErrorStream(true);
        command.environment().put("JAVA_TOOL_OPTIONS", label.contains("report") ? "-Xmx256m" : "-Xmx128m");
        var clock = Stopwatch.createStarted();
        Process process = command.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.onExit().join().exitValue() != 0) throw new IOException(output);
        double seconds = clock.elapsed().toMillis() / 1000.0;
        System.out.printf(Locale.ROOT, "%-46s %,9.0f entries/s   %.1f s%n", label, entries / seconds, seconds);
    }
}
