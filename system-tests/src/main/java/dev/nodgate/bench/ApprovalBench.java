package dev.nodgate.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Longs;
import dev.nodgate.cli.Endpoint;
import dev.nodgate.cli.provision.DatabaseProvisioner;
import dev.nodgate.cli.stack.Host;
import dev.nodgate.cli.stack.Stack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;

/** Calls that go to people: beside LangGraph and Temporal, and when many expire together. */
final class ApprovalBench {
    private static final int WAITING = 10_000;
    private static final Duration LEAD = Duration.ofSeconds(12);

    /** Requests cannot be made in one instant, so their deadlines are moved to one. */
    private static final String ONE_DEADLINE = """
        update gate.actions set due_at = '%1$s'::timestamptz + interval '2 seconds', state = %2$s where status = 'pending';
        update operator_authority.approval_requests set expires_at = '%1$s', state = %2$s where status = 'pending'""";

    private ApprovalBench() {}

    static void besidePeers(Setup setup) throws Exception {
        try (Product nodgate = setup.product()) {
            Cycles cycles = Cycles.on(nodgate);
            Duration length = setup.length().dividedBy(3);
            cycles.whole(Setup.CONNECTIONS, setup.length()).print("Cycles, warming up");
            for (int round = 1; round <= setup.rounds(); round++) {
                Figures ours = cycles.whole(Setup.CONNECTIONS, length).print("Cycles, round " + round);
                nodgate.settledAuditSize();
                if (hasNodePeers())
                    ours.printAgainst(
                            "LangGraph",
                            node(nodgate, setup, "langgraph.mjs", length).print("LangGraph, round " + round));
            }
            Figures wakes = cycles.wakes(length).print("From the decision to the agent");
            if (hasNodePeers() && Host.hasProgram("temporal")) {
                try (var unused = Peer.start(
                        "Temporal",
                        setup.directory(),
                        setup.port() + 20,
                        List.of(),
                        "temporal",
                        "server",
                        "start-dev",
                        "--headless",
                        "--log-level",
                        "error",
                        "--port",
                        String.valueOf(setup.port() + 20),
                        "--db-filename",
                        "temporal.db")) {
                    wakes.printAgainst(
                            "Temporal",
                            node(nodgate, setup, "temporal.mjs", length)
                                    .print("Temporal, from the signal to the waiter"));
                }
            }
        }
    }

    static void expiry(Setup setup) throws Exception {
        try (Product nodgate = setup.product()) {
            for (int round = 1; round <= setup.rounds(); round++) {
                Endpoint gate = nodgate.data().gate();
                List<Load.Request> waits = nodgate.fillQueue(WAITING).stream()
                        .map(id -> new Load.Request(
                                Connection.request("GET /v1/actions/" + id + "?wait=60", gate.token(), new byte[0]),
                                "\"status\":\"expired\""))
                        .toList();
                Instant deadline = Instant.now().plus(LEAD).truncatedTo(ChronoUnit.MILLIS);
                long deadlineNanos = System.nanoTime()
                        + Duration.between(Instant.now(), deadline).toNanos();
                nodgate.sql(ONE_DEADLINE.formatted(
                        deadline,
                        "convert_to(jsonb_set(convert_from(state, 'UTF8')::jsonb, '{expires_at}', '\"" + deadline
                                + "\"')::text, 'UTF8')"));
                var heap = CompletableFuture.supplyAsync(
                        nodgate::gateHeapMebibytes,
                        CompletableFuture.delayedExecutor(LEAD.toMillis() - 2000, TimeUnit.MILLISECONDS));
                long[] late = LongStream.of(Load.run(gate.url().getPort(), waits, WAITING, Duration.ZERO)
                                .answeredAt())
                        .map(at -> at - deadlineNanos)
                        .toArray();
                Figures.of(late, Duration.ofNanos(Longs.max(late))).print("10,000 expire together, round " + round);
                System.out.printf(
                        Locale.ROOT,
                        "  the last after %d ms; the gate's heap held %d MiB%n",
                        Longs.max(late) / 1_000_000,
                        heap.join());
            }
        }
    }

    static void pages(Setup setup) throws IOException {
        try (Product nodgate = setup.product()) {
            nodgate.measure(setup.workload().samples(), Setup.CONNECTIONS, Duration.ofSeconds(10))
                    .print("Filling the log");
            UUID one = nodgate.fillQueue(5000).get(0);
            for (String path : List.of(
                    "/",
                    "/approvals",
                    "/approvals/" + one,
                    "/plans",
                    "/sessions",
                    "/manifests",
                    "/violations",
                    "/settings",
                    "/policies",
                    "/policies/bench",
                    "/freezes",
                    "/grants",
                    "/keys",
                    "/audit",
                    "/reports",
                    "/notifications",
                    "/lemonade")) {
                nodgate.page(path).print("Page " + path.replace(one.toString(), "ID"));
            }
        }
    }

    private static Path nodePeers() {
        return Host.home().resolve("system-tests/peers");
    }

    private static boolean hasNodePeers() {
        return Files.exists(nodePeers().resolve("node_modules"));
    }

    /** The script warms up, and then prints each latency in nanoseconds. */
    private static Figures node(Product nodgate, Setup setup, String script, Duration length) throws IOException {
        var node = new ProcessBuilder("node", script, String.valueOf(length.toSeconds()))
                .directory(nodePeers().toFile())
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        Stack stack = Stack.lastIn(nodgate.data());
        node.environment()
                .putAll(Map.of(
                        "POSTGRES_URL",
                        "postgres://postgres:" + stack.secrets().postgres(DatabaseProvisioner.ADMIN) + "@127.0.0.1:"
                                + stack.ports().postgres(),
                        "TEMPORAL_ADDRESS",
                        "127.0.0.1:" + (setup.port() + 20)));
        Process process = node.start();
        long[] latencies = new String(process.getInputStream().readAllBytes(), UTF_8)
                .lines()
                .mapToLong(Long::parseLong)
                .toArray();
        if (process.onExit().join().exitValue() != 0) throw new IOException(script + " failed");
        return Figures.of(latencies, length);
    }
}
