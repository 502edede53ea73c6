package dev.nodgate.bench;

import com.google.common.base.Stopwatch;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.nodgate.api.DecisionBody;
import dev.nodgate.api.Verdict;
import dev.nodgate.cli.Endpoint;
import dev.nodgate.events.json.Wire;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Ask, wait, decide, wake and claim, over HTTP: the agent on the gate, and the operator on the dashboard. */
record Cycles(Endpoint gate, Endpoint dashboard) {
    private static final byte[] NOTHING = new byte[0];

    private interface Turn {
        long nanos(Connection agent, Connection operator, byte[] call) throws IOException;
    }

    static Cycles on(Product nodgate) {
        return new Cycles(nodgate.data().gate(), nodgate.data().dashboard());
    }

    Figures whole(int agents, Duration length) throws Exception {
        return repeat(agents, length, (agent, operator, call) -> {
            long startedAt = System.nanoTime();
            cycle(agent, operator, call, Duration.ZERO);
            return System.nanoTime() - startedAt;
        });
    }

    /** From sending the decision until the agent, who has been waiting, hears it. */
    Figures wakes(Duration length) throws Exception {
        return repeat(1, length, (agent, operator, call) -> cycle(agent, operator, call, Duration.ofMillis(50)));
    }

    private long cycle(Connection agent, Connection operator, byte[] call, Duration pause) throws IOException {
        Connection.Answer asked = agent.call(Connection.request("POST /v1/actions", gate.token(), call))
                .expect("\"status\":\"pending\"");
        String id = asked.field("id");
        agent.send(Connection.request("GET /v1/actions/" + id + "?wait=60", gate.token(), NOTHING));
        Uninterruptibles.sleepUninterruptibly(pause);
        long decidedAt = System.nanoTime();
        operator.send(Connection.request(
                "POST /api/v1/approvals/" + id + "/decision",
                dashboard.token(),
                Wire.bytes(new DecisionBody(Verdict.APPROVE, asked.field("params_hash"), null))));
        agent.await().expect("\"status\":\"approved\"");
        long wake = System.nanoTime() - decidedAt;
        operator.await().expect("\"status\":\"approved\"");
        agent.call(Connection.request("POST /v1/actions/" + id + "/claim", gate.token(), call))
                .expect("\"proceed\":true");
        return wake;
    }

    private Figures repeat(int agents, Duration length, Turn turn) throws InterruptedException, ExecutionException {
        var clock = Stopwatch.createStarted();
        List<Callable<long[]>> work = IntStream.range(0, agents)
                .<Callable<long[]>>mapToObj(number -> () -> {
                    LongStream.Builder times = LongStream.builder();
                    try (var agent = new Connection(gate.url().getPort());
                            var operator = new Connection(dashboard.url().getPort())) {
                        while (clock.elapsed().compareTo(length) < 0)
                            times.add(turn.nanos(
                                    agent,
                                    operator,
                                    Wire.bytes(Workload.reviewed("agent-" + number, System.nanoTime()))));
                    }
                    return times.build().toArray();
                })
                .toList();
        ExecutorService threads = Executors.newFixedThreadPool(agents);
        try {
            LongStream.Builder all = LongStream.builder();
            for (var done : threads.invokeAll(work)) LongStream.of(done.get()).forEach(all);
            return Figures.of(all.build().toArray(), clock.elapsed());
        } finally {
            threads.shutdown();
        }
    }
}
