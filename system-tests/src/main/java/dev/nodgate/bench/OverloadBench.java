package dev.nodgate.bench;

import com.google.common.base.Stopwatch;
import dev.nodgate.events.json.Json;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.FutureTask;

/** Asks far more than the gate can answer, while a quiet agent goes on with its work. */
final class OverloadBench {
    private static final Duration LENGTH = Duration.ofSeconds(15);

    private OverloadBench() {}

    static void run(Setup setup) throws Exception {
        Workload workload = Workload.generated();
        List<Workload.Sample> budgeted = workload.redirectedTo("rationed");
        try (Product nodgate = setup.product()) {
            nodgate.measure(budgeted, Setup.CONNECTIONS, LENGTH).print("Warming up");
            nodgate.measure(Workload.large(900_000), 8, LENGTH.dividedBy(3)).print("900 KB calls that it can serve");
            flood(nodgate, "900 KB calls on 1,000 connections", Workload.large(900_000), 1000);
            flood(nodgate, "One agent on 3,000 connections", budgeted.subList(0, 1), 3000);
            flood(nodgate, "200 agents on 10,000 connections", budgeted, 10_000);
            nodgate.measure(budgeted, Setup.CONNECTIONS, LENGTH.dividedBy(3)).print("Afterwards");
        }
    }

    private static void flood(Product nodgate, String label, List<Workload.Sample> calls, int connections)
            throws Exception {
        int port = nodgate.data().gate().url().getPort();
        var own = new Workload.Sample(new Workload.Body("quiet", "run", "upload", Json.Obj.EMPTY, null), true);
        var quiet = new FutureTask<>(() -> Load.flood(port, nodgate.requests(List.of(own)), 1, LENGTH));
        new Thread(quiet).start();
        var clock = Stopwatch.createStarted();
        Load.Outcome flooded = Load.flood(port, nodgate.requests(calls), connections, LENGTH);
        Figures.of(flooded.latencies(), clock.elapsed()).print(label);
        Load.Outcome beside = quiet.get();
        Figures.of(beside.latencies(), LENGTH).print("  a quiet agent, refused " + beside.refused() + " times");
        System.out.printf(
                Locale.ROOT,
                "  %.1f times as many were asked as served; the gate's heap then held %d MiB%n",
                1 + (double) flooded.refused() / flooded.sentAt().length,
                nodgate.gateHeapMebibytes());
        nodgate.settledAuditSize();
    }
}
