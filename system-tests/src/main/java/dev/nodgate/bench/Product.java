package dev.nodgate.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Stopwatch;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.nodgate.api.DecisionBody;
import dev.nodgate.api.Verdict;
import dev.nodgate.cli.Endpoint;
import dev.nodgate.cli.OperatorClient;
import dev.nodgate.cli.stack.DataDir;
import dev.nodgate.cli.stack.Host;
import dev.nodgate.cli.stack.Poll;
import dev.nodgate.cli.stack.Supervisor;
import dev.nodgate.client.Gate;
import dev.nodgate.client.ToolCall;
import dev.nodgate.events.json.Json;
import dev.nodgate.events.json.Wire;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URLConnection;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;

/** Nodgate, exactly as {@code up} starts it. */
final class Product implements AutoCloseable {
    private static final int PAGE_LOADS = 30;

    private final DataDir data;
    private final OperatorClient operator;

    Product(Path directory, Workload workload, int port) throws IOException {
        this(directory, Files.writeString(directory.resolve("bench.yaml"), workload.nodgatePolicy()), port);
    }

    Product(Path directory, Path policy, int port) throws IOException {
        data = DataDir.at(directory.resolve("data"));
        nodgate("up", "--detach", "--port", String.valueOf(port), "--policy", policy.toString());
        operator = new OperatorClient(data.dashboard());
    }

    DataDir data() {
        return data;
    }

    /** The clock stops when the audit log holds every verdict that was answered, and no more than those. */
    Figures measure(List<Workload.Sample> samples, int connections, Duration length) throws IOException {
        Endpoint gate = data.gate();
        List<Load.Request> requests = samples.stream()
                .map(sample -> Load.Request.post(
                        "/v1/actions",
                        gate.token(),
                        Wire.bytes(sample.body()),
                        sample.allowed() ? "\"status\":\"allowed\"" : "\"status\":\"blocked\""))
                .toList();
        long before = settledAuditSize();
        var clock = Stopwatch.createStarted();
        long[] latencies = Load.run(gate.url().getPort(), requests, connections, length);
        long expected = before + latencies.length;
        Poll.until(() -> operator.auditSize() >= expected, Duration.ofMinutes(3));
        Duration elapsed = clock.elapsed();
        long logged = settledAuditSize() - before;
        if (logged != latencies.length)
            throw new IOException(latencies.length + " were answered but " + logged + " logged");
        return Figures.of(latencies, elapsed);
    }

    /** Ask, decide, wake, claim and report, through the Java client and the operator API. */
    Figures approvalCycles(int agents, Duration length) throws InterruptedException, ExecutionException {
        Gate gate = Gate.at(data.gate().url(), data.gate().token())
                .onPending(answer ->
                        operator.decide(answer.id(), new DecisionBody(Verdict.APPROVE, answer.paramsHash(), null)));
        var clock = Stopwatch.createStarted();
        Callable<long[]> agent = () -> {
            LongStream.Builder latencies = LongStream.builder();
            while (clock.elapsed().compareTo(length) < 0) {
                long startedAt = System.nanoTime();
                gate.run(
                        ToolCall.of("agent", "reviewed", Map.of("at", startedAt)),
                        () -> latencies.accept(System.nanoTime() - startedAt));
            }
            return latencies.build().toArray();
        };
        ExecutorService threads = Executors.newFixedThreadPool(agents);
        try {
            LongStream.Builder all = LongStream.builder();
            for (var done : threads.invokeAll(Collections.nCopies(agents, agent)))
                LongStream.of(done.get()).forEach(all);
            return Figures.of(all.build().toArray(), clock.elapsed());
        } finally {
            threads.shutdown();
        }
    }

    /** Leaves this many requests waiting, a hundred for each agent. */
    void fillQueue(int requests) {
        var waiting = new AtomicInteger();
        HttpClient http =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
        for (int n = 0; n < requests; n++) {
            var call = new Workload.Body(
                    "queued-" + n / 100, "run-" + n, "reviewed", Json.Obj.EMPTY, "To fill the queue.");
            var request = HttpRequest.newBuilder(data.gate().url().resolve("/v1/actions"))
                    .header("Authorization", "Bearer " + data.gate().token())
                    .POST(HttpRequest.BodyPublishers.ofByteArray(Wire.bytes(call)));
            if (http.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                    .join()
                    .body()
                    .contains("\"pending\"")) waiting.incrementAndGet();
        }
        if (waiting.get() != requests) throw new IllegalStateException("Only " + waiting + " requests are waiting");
        settledAuditSize();
    }

    /** Until the page's HTML has arrived whole. */
    Figures page(String path) throws IOException {
        var clock = Stopwatch.createStarted();
        var latencies = new long[PAGE_LOADS];
        for (int i = 0; i < PAGE_LOADS; i++) {
            long startedAt = System.nanoTime();
            URLConnection http = data.dashboard().url().resolve(path).toURL().openConnection();
            http.setRequestProperty(
                    "Authorization", "Bearer " + data.dashboard().token());
            http.getInputStream().transferTo(OutputStream.nullOutputStream());
            latencies[i] = System.nanoTime() - startedAt;
        }
        return Figures.of(latencies, clock.elapsed());
    }

    private long settledAuditSize() {
        long size = -1;
        for (long now = operator.auditSize(); now != size; now = operator.auditSize()) {
            size = now;
            Uninterruptibles.sleepUninterruptibly(Duration.ofSeconds(1));
        }
        return size;
    }

    @Override
    public void close() throws IOException {
        nodgate("down");
    }

    OperatorClient operator() {
        return operator;
    }

    void nodgate(String... arguments) throws IOException {
        var command = new ArrayList<>(List.of(Host.home().resolve("nodgate").toString()));
        command.addAll(List.of(arguments));
        command.addAll(List.of("--data", data.root().toString()));
        Process process = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        new String(process.getInputStream().readAllBytes(), UTF_8)
                .lines()
                .filter(line -> line.startsWith(Supervisor.READY))
                .forEach(System.out::println);
        if (process.onExit().join().exitValue() != 0) throw new IOException("nodgate " + arguments[0] + " failed");
    }
}
