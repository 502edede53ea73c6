package dev.nodgate.bench;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.nodgate.cli.stack.Host;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "scripts/bench",
        mixinStandardHelpOptions = true,
        description = "Measure Nodgate beside OPA, on loopback.")
public final class Bench implements Callable<Integer> {
    private static final int CONNECTIONS = 64;
    private static final Duration WARM_UP = Duration.ofSeconds(20);
    private static final Duration SHORT = Duration.ofSeconds(5);

    @Option(names = "--seconds", description = "The length of each round (15).")
    private int seconds = 15;

    @Option(names = "--rounds", description = "Rounds for each side (3).")
    private int rounds = 3;

    @Option(names = "--port", description = "The first of 21 free ports (18080).")
    private int port = 18080;

    @Option(
            names = "--traffic",
            paramLabel = "FILE",
            description = "JSON Lines of run, tool and params, in place of generated calls.")
    private @Nullable Path traffic;

    @Option(names = "--all", description = "Also time one connection, budgets, large calls, approval cycles and pages.")
    private boolean all;

    @Option(names = "--hook", description = "Time only the coding agents' hook.")
    private boolean hook;

    @Option(names = "--mcp", description = "Time only the MCP proxy. Needs Node.")
    private boolean mcp;

    @Option(
            names = "--team",
            paramLabel = "N",
            description = "Time only freezes, revocations, and a replay of N calls.")
    private long replayedCalls;

    @Option(
            names = "--audit",
            paramLabel = "N",
            description = "Time only searches, the report and verify, on a log of N entries.")
    private long auditEntries;

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new Bench()).execute(arguments));
    }

    @Override
    public Integer call() throws Exception {
        if (hook) return inScratch(directory -> HookBench.run(directory, port));
        if (mcp) return inScratch(directory -> McpPeers.bench(directory, port));
        Workload workload = traffic == null ? Workload.generated() : Workload.recorded(traffic);
        if (replayedCalls > 0) return inScratch(directory -> TeamBench.run(directory, workload, port, replayedCalls));
        if (auditEntries > 0) return inScratch(directory -> AuditBench.run(directory, workload, port, auditEntries));
        return inScratch(directory -> {
            try (var nodgate = new Product(directory, workload, port);
                    var opa = new Opa(directory, workload, port + 20)) {
                compare(nodgate, opa, workload);
                if (all) timeTheRest(nodgate, opa, workload);
            }
        });
    }

    private interface Measurement {
        void in(Path directory) throws Exception;
    }

    /** Beside the build, since a temporary directory may be in memory, where fsync is free. */
    private static int inScratch(Measurement measurement) throws Exception {
        Path directory = Files.createTempDirectory(Host.home().resolve("target"), "bench");
        try {
            measurement.in(directory);
        } finally {
            MoreFiles.deleteRecursively(directory, RecursiveDeleteOption.ALLOW_INSECURE);
        }
        return 0;
    }

    private void compare(Product nodgate, Opa opa, Workload workload) throws IOException {
        nodgate.measure(workload.samples(), CONNECTIONS, WARM_UP).print("Nodgate, warming up");
        opa.measure(CONNECTIONS, SHORT).print("OPA, warming up");
        var ours = new ArrayList<Figures>();
        var theirs = new ArrayList<Figures>();
        Duration length = Duration.ofSeconds(seconds);
        for (int round = 1; round <= rounds; round++) {
            ours.add(nodgate.measure(workload.samples(), CONNECTIONS, length).print("Nodgate, round " + round));
            theirs.add(opa.measure(CONNECTIONS, length).print("OPA, round " + round));
        }
        double ourRate = Figures.medianRate(ours);
        double theirRate = Figures.medianRate(theirs);
        System.out.printf(
                Locale.ROOT,
                "Medians at %d connections: Nodgate %,.0f/s in the audit log, OPA %,.0f/s; ratio %.2f%n",
                CONNECTIONS,
                ourRate,
                theirRate,
                ourRate / theirRate);
    }

    private static void timeTheRest(Product nodgate, Opa opa, Workload workload) throws Exception {
        nodgate.measure(workload.samples(), 1, SHORT).print("Nodgate, 1 connection");
        opa.measure(1, SHORT).print("OPA, 1 connection");
        nodgate.measure(workload.redirectedTo("rationed"), CONNECTIONS, WARM_UP)
                .print("Budgeted calls, 64 connections");
        nodgate.measure(Workload.large(900_000), 1, SHORT).print("900 KB calls, 1 connection");
        nodgate.measure(Workload.large(900_000), CONNECTIONS, SHORT).print("900 KB calls, 64 connections");
        nodgate.approvalCycles(CONNECTIONS, WARM_UP).print("Approval cycles, 64 agents");
        nodgate.approvalCycles(1, SHORT).print("Approval cycles, 1 agent");
        nodgate.fillQueue(5000);
        for (String path : List.of("/approvals", "/", "/violations", "/audit", "/policies/bench", "/lemonade")) {
            nodgate.page(path).print("Page " + path + ", 5,000 pending");
        }
    }
}
