package dev.nodgate.bench;

import com.google.common.base.Stopwatch;
import dev.nodgate.api.KeyView;
import dev.nodgate.cli.AgentClient;
import dev.nodgate.cli.Endpoint;
import dev.nodgate.cli.Failure;
import dev.nodgate.cli.OperatorClient;
import dev.nodgate.events.Freeze;
import dev.nodgate.events.json.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** Times a replay of a large history, and how soon a freeze and a revoked key hold. */
final class TeamBench {

    private static final int TRIES = 50;

    private record Issue(List<String> agents) {}

    private record Reason(String reason) {}

    private TeamBench() {}

    static void run(Setup setup) throws Exception {
        Workload workload = setup.workload();
        try (Product nodgate = setup.product()) {
            timeChanges(nodgate, workload.samples().get(0).body().tool());
            while (nodgate.operator().auditSize() < setup.entries())
                nodgate.measure(workload.samples(), Setup.CONNECTIONS, Duration.ofSeconds(10))
                        .print("Filling the log");
            String stricter = workload.nodgatePolicy("bench")
                    .replace(">= " + Workload.BLOCKED_FROM, ">= " + Workload.BLOCKED_FROM / 2);
            String budgeted = stricter + "  '*': {tier: budgeted, budget: {calls: 1000, per: agent, window: 1h}}\n";
            for (var candidate : Map.of("rules changed", stricter, "a budget on every call", budgeted)
                    .entrySet()) {
                Path file = Files.writeString(setup.directory().resolve("candidate.yaml"), candidate.getValue());
                AuditBench.time(
                        "policy replay, " + candidate.getKey(),
                        nodgate.operator().auditSize(),
                        "policy",
                        "replay",
                        file.toString(),
                        "--data",
                        nodgate.data().root().toString());
            }
        }
    }

    private static void timeChanges(Product nodgate, String tool) {
        OperatorClient operator = nodgate.operator();
        var freezes = new long[TRIES];
        var revocations = new long[TRIES];
        var clock = Stopwatch.createStarted();
        for (int i = 0; i < TRIES; i++) {
            String name = "stopped-" + i;
            KeyView key = operator.post("/keys", new Issue(List.of(name)), KeyView.class);
            var agent = new AgentClient(new Endpoint(nodgate.data().gate().url(), key.token()), name);
            Supplier<String> rule = () -> hear(agent, tool);
            nanosUntil(() -> {}, () -> !rule.get().equals("refused"));
            freezes[i] = nanosUntil(
                    () -> operator.put("/freezes/" + name, new Reason("A benchmark."), Freeze.class),
                    () -> rule.get().equals("blocked"));
            revocations[i] = nanosUntil(
                    () -> operator.delete("/keys/" + key.id(), KeyView.class),
                    () -> rule.get().equals("refused"));
            operator.delete("/freezes/" + name, Freeze.class);
        }
        Figures.of(freezes, clock.elapsed()).print("From a freeze to a blocked call");
        Figures.of(revocations, clock.elapsed()).print("From a revocation to a refused key");
    }

    private static String hear(AgentClient agent, String tool) {
        try {
            return agent.ask(tool, Json.Obj.EMPTY.with("amount", new Json.Num("1")))
                    .status()
                    .word();
        } catch (Failure e) {
            return "refused";
        }
    }

    private static long nanosUntil(Runnable change, BooleanSupplier holds) {
        var clock = Stopwatch.createStarted();
        change.run();
        while (!holds.getAsBoolean()) {
            if (clock.elapsed().toSeconds() > 10) throw new IllegalStateException("A change did not reach the gate");
        }
        return clock.elapsed().toNanos();
    }
}
