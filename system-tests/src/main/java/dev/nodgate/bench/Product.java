package dev.nodgate.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Stopwatch;
import com.google.common.collect.Lists;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.nodgate.api.ApprovalView;
import dev.nodgate.api.Health;
import dev.nodgate.cli.Endpoint;
import dev.nodgate.cli.OperatorClient;
import dev.nodgate.cli.provision.DatabaseProvisioner;
import dev.nodgate.cli.stack.DataDir;
import dev.nodgate.cli.stack.Poll;
import dev.nodgate.cli.stack.Stack;
import dev.nodgate.cli.stack.Supervisor;
import dev.nodgate.events.Service;
import dev.nodgate.events.json.Wire;
import dev.nodgate.policy.file.PolicyFile;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Nodgate, exactly as {@code up} starts it. */
final class Product implements AutoCloseable {
    private static final int PAGE_LOADS = 30;

    private final DataDir data;
    private final OperatorClient operator;

    Product(Path directory, Workload workload, int port) throws IOException {
        this(directory, Files.writeString(directory.resolve("bench.yaml"), workload.nodgatePolicy("bench")), port);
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
        List<Load.Request> requests = requests(samples);
        long before = settledAuditSize();
        var clock = Stopwatch.createStarted();
        long[] latencies = Load.run(data.gate().url().getPort(), requests, connections, length)
                .latencies();
        long expected = before + latencies.length;
        Poll.until(() -> operator.auditSize() >= expected, Duration.ofMinutes(3));
        Duration elapsed = clock.elapsed();
        long logged = settledAuditSize() - before;
        if (logged != latencies.length)
            throw new IOException(latencies.length + " were answered but " + logged + " logged");
        return Figures.of(latencies, elapsed);
    }

    List<Load.Request> requests(List<Workload.Sample> samples) {
        String token = data.gate().token();
        return samples.stream()
                .map(sample -> Load.Request.post(
                        "/v1/actions",
                        token,
                        Wire.bytes(sample.body()),
                        sample.allowed() ? "\"status\":\"allowed\"" : "\"status\":\"blocked\""))
                .toList();
    }

    void apply(String policy) {
        operator.applyPolicy(PolicyFile.parse(policy).name(), policy);
        long version = operator.authorityVersion();
        Poll.until(() -> Health.of(data.gate().url()).hasAuthority(version), Duration.ofMinutes(1));
    }

    /** Leaves this many requests waiting, a hundred for each agent. */
    List<UUID> fillQueue(int count) throws IOException {
        Endpoint gate = data.gate();
        List<Load.Request> asks = IntStream.range(0, count)
                .mapToObj(n -> Load.Request.post(
                        "/v1/actions",
                        gate.token(),
                        Wire.bytes(Workload.reviewed("queued-" + n / 100, n)),
                        "\"status\":\"pending\""))
                .toList();
        for (List<Load.Request> some : Lists.partition(asks, 200))
            Load.run(gate.url().getPort(), some, some.size(), Duration.ZERO);
        settledAuditSize();
        return Lists.transform(operator.approvals("pending", null), ApprovalView::id);
    }

    void sql(String script) throws SQLException {
        try (var admin = Stack.lastIn(data).connectAs(DatabaseProvisioner.ADMIN);
                var sql = admin.createStatement()) {
            sql.execute(script);
        }
    }

    long auditBytes() throws SQLException {
        try (var admin = Stack.lastIn(data).connectAs(DatabaseProvisioner.ADMIN);
                var sql = admin.createStatement();
                var size = sql.executeQuery(
                        "select sum(pg_total_relation_size(oid)) from pg_class where relkind = 'r' and relnamespace = 'audit'::regnamespace")) {
            size.next();
            return size.getLong(1);
        }
    }

    /** Garbage included. */
    long gateHeapMebibytes() {
        try (var metrics = URI.create(
                        "http://127.0.0.1:" + Stack.lastIn(data).ports().metrics(Service.GATE) + "/q/metrics")
                .toURL()
                .openStream()) {
            return (long) new String(metrics.readAllBytes(), UTF_8)
                            .lines()
                            .filter(line -> line.startsWith("jvm_memory_used_bytes{area=\"heap\""))
                            .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))))
                            .sum()
                    >> 20;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Until the page's HTML has arrived whole. */
    Figures page(String path) throws IOException {
        return Figures.time(PAGE_LOADS, () -> {
            URLConnection http = data.dashboard().url().resolve(path).toURL().openConnection();
            http.setRequestProperty(
                    "Authorization", "Bearer " + data.dashboard().token());
            http.getInputStream().transferTo(OutputStream.nullOutputStream());
        });
    }

    long settledAuditSize() {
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

    private void nodgate(String... arguments) throws IOException {
        Commands.run(Stream.concat(
                                Stream.of(arguments),
                                Stream.of("--data", data.root().toString()))
                        .toList())
                .lines()
                .filter(line -> line.startsWith(Supervisor.READY))
                .forEach(System.out::println);
    }
}
