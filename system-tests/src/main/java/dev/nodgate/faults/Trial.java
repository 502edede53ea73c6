package dev.nodgate.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Stopwatch;
import dev.nodgate.api.Verdict;
import dev.nodgate.bench.Commands;
import dev.nodgate.cli.Failure;
import dev.nodgate.cli.stack.Poll;
import dev.nodgate.events.Topic;
import dev.nodgate.events.json.Wire;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** Runs faults against a cluster under load, and then the checker. */
public final class Trial {
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private static final String RECORDS_LOGGED_IF_QUIET = """
        select sum(next_offset) from audit.inbox_positions
        where not exists (select from gate.actions where due_at is not null)
          and not exists (select from operator_authority.approval_requests where status = 'pending')
          and not exists (select from gate.outbox) and not exists (select from operator_authority.outbox)
          and (select sum(next_offset) from operator_authority.inbox_positions where topic like '%requests')
            = (select sum(next_offset) from audit.inbox_positions where topic like '%requests')""";

    /** How long a killed member took to start, and then how long until the product served again. */
    public record Recovery(Duration start, Duration afterReturn) {}

    public record Findings(int answers, int requests, int entries, List<Checker.Violation> violations) {}

    private final Cluster cluster;
    private final Topics topics;
    private final History history = new History();
    private final Clients clients;
    private final long seed;
    private final Random random;

    public Trial(Cluster cluster, long seed) {
        this.cluster = cluster;
        this.seed = seed;
        topics = new Topics(cluster);
        clients = new Clients(cluster, history);
        random = new Random(seed);
    }

    public void inject(List<Fault> faults, BiConsumer<Fault, Recovery> recovered) throws Exception {
        try (var traffic = new Traffic(clients, seed)) {
            await("the load to start", traffic::hasComeRound);
            for (Fault fault : faults) {
                strike(fault);
                var clock = Stopwatch.createStarted();
                if (fault.kind() == Fault.Kind.KILL)
                    cluster.member(fault.member()).awaitReady();
                Duration start = clock.elapsed();
                awaitService();
                recovered.accept(fault, new Recovery(start, clock.elapsed().minus(start)));
            }
        }
    }

    /** Kills the broker that leads the busiest topic, for good, under load. */
    Recovery loseABroker() throws Exception {
        try (var traffic = new Traffic(clients, seed)) {
            await("the load to start", traffic::hasComeRound);
            cluster.member(topics.leaderOf(Topic.ACTIVITY)).kill();
            var clock = Stopwatch.createStarted();
            awaitService();
            return new Recovery(Duration.ZERO, clock.elapsed());
        }
    }

    public void plantBugs() throws Exception {
        execute(PlantedBugs.plant());
        try (var traffic = new Traffic(clients, seed)) {
            await("a round of the load", traffic::hasComeRound);
        }
        execute("delete from audit.inbox");
        topics.repeatLatest();
        execute(PlantedBugs.remove());
    }

    private void strike(Fault fault) throws Exception {
        switch (fault.kind()) {
            case KILL -> {
                Member member = cluster.member(fault.member());
                member.kill();
                Thread.sleep(fault.length().toMillis());
                member.start();
            }
            case PAUSE -> {
                Member member = cluster.member(fault.member());
                member.signal("STOP");
                Thread.sleep(fault.length().toMillis());
                member.signal("CONT");
            }
            case DROP_REPLIES -> {
                clients.dropReplies(true);
                Thread.sleep(fault.length().toMillis());
                clients.dropReplies(false);
            }
            case DUPLICATE_RECORDS -> topics.repeatLatest();
            case UNREADABLE_RECORDS -> topics.sendUnreadable(random);
        }
    }

    private void awaitService() {
        for (int replica = 0; replica < 2; replica++) {
            int here = replica;
            await("the product to serve again", () -> serves(here));
        }
    }

    /** A whole approval, through to its claim in the audit log. */
    private boolean serves(int replica) {
        var call = new Clients.Call("probe", UUID.randomUUID().toString(), "send", new Clients.Params(1));
        return clients.askOnce(replica, call)
                .filter(asked -> clients.decide(replica, asked, Verdict.APPROVE))
                .flatMap(asked -> clients.read(replica, asked.id(), 2))
                .flatMap(approved -> clients.claim(replica, approved.id(), call))
                .filter(claimed -> Poll.until(() -> isLogged(claimed.id()), Duration.ofSeconds(2)))
                .isPresent();
    }

    private boolean isLogged(UUID id) {
        try {
            return cluster.operator(0).text("/audit?action_id=" + id).contains("action.claimed");
        } catch (Failure unanswered) {
            return false;
        }
    }

    public Findings check() throws Exception {
        await("every request to end and reach the log", this::isQuiet);
        List<Checker.Entry> log = verifiedLog();
        List<UUID> requests = Checker.requestsIn(log);
        for (UUID id : requests) clients.read(random.nextInt(2), id, 0);
        return new Findings(history.told.size(), requests.size(), log.size(), Checker.check(history, log));
    }

    private boolean isQuiet() {
        try (Connection admin = cluster.admin();
                Statement sql = admin.createStatement();
                ResultSet logged = sql.executeQuery(RECORDS_LOGGED_IF_QUIET)) {
            return logged.next() && logged.getLong(1) > 0 && logged.getLong(1) == topics.recordCount();
        } catch (SQLException | InterruptedException | ExecutionException e) {
            throw new IllegalStateException(e);
        }
    }

    private List<Checker.Entry> verifiedLog() throws IOException {
        String base =
                cluster.data().root().resolve("export-" + UUID.randomUUID()).toString();
        Commands.run(List.of(
                "audit",
                "export",
                "--out",
                base + ".jsonl",
                "--data",
                cluster.data().root().toString()));
        Commands.run(List.of(
                "audit", "verify", base + ".jsonl", "--checkpoint", base + ".checkpoint", "--key", base + ".key"));
        try (Stream<String> lines = Files.lines(Path.of(base + ".jsonl"))) {
            return lines.map(line -> Wire.read(line.getBytes(UTF_8), Checker.Entry.class))
                    .toList();
        }
    }

    private void execute(String script) throws SQLException {
        try (Connection admin = cluster.admin();
                Statement sql = admin.createStatement()) {
            sql.execute(script);
        }
    }

    private static void await(String what, BooleanSupplier condition) {
        if (!Poll.until(condition, PATIENCE)) throw new IllegalStateException("Waited " + PATIENCE + " for " + what);
    }
}
