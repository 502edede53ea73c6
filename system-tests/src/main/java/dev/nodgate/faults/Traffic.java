package dev.nodgate.faults;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.nodgate.api.Verdict;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

/** Steady mixed load: automatic, blocked and budgeted calls, and requests that end in every way. */
final class Traffic implements AutoCloseable {
    static final int BUDGET = 30;
    static final Set<String> NEED_NOBODY = Set.of("read", "spend");
    static final String POLICY = """
        name: faults
        agents: ["reader-*", "asker-*", spender, probe]
        drill: true
        expiry: 8s
        tools:
          read: auto
          drop: block
          send: approve
          spend: {tier: budgeted, budget: {sum: params.usd, limit: %d, per: run}}
        """.formatted(BUDGET);

    private static final int CALLS_A_RUN = 8;

    private enum Story {
        RACING_CLAIMS,
        DENIED,
        CONTESTED,
        WITHDRAWN,
        IGNORED,
        TAMPERED
    }

    private interface Turn {
        void take(String agent, int turn, Random random);
    }

    private final Clients clients;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<CompletableFuture<?>> workers = new ArrayList<>();
    private final Map<String, Integer> turnsTaken = new ConcurrentHashMap<>();
    private final String session = UUID.randomUUID().toString();
    private final AtomicInteger spends = new AtomicInteger();
    private volatile boolean stopping;

    Traffic(Clients clients, long seed) {
        this.clients = clients;
        var seeds = new Random(seed);
        for (int n = 0; n < 4; n++) {
            begin("reader-" + n, seeds.nextLong(), Duration.ofMillis(25), this::read);
            begin("spender-" + n, seeds.nextLong(), Duration.ofMillis(150), this::spend);
            begin("asker-" + n, seeds.nextLong(), Duration.ofMillis(250), this::ask);
        }
    }

    /** Whether every worker has been through all that it does. */
    boolean hasComeRound() {
        return turnsTaken.values().stream().allMatch(turns -> turns > 2 * Story.values().length);
    }

    private void begin(String agent, long seed, Duration pause, Turn work) {
        turnsTaken.put(agent, 0);
        workers.add(CompletableFuture.runAsync(
                () -> {
                    var random = new Random(seed);
                    for (int turn = 0; !stopping; turn++) {
                        work.take(agent, turn, random);
                        turnsTaken.put(agent, turn + 1);
                        Uninterruptibles.sleepUninterruptibly(pause);
                    }
                },
                threads));
    }

    private void read(String agent, int turn, Random random) {
        var call = new Clients.Call(agent, session, turn % 10 == 0 ? "drop" : "read", new Clients.Params(turn));
        if (turn % 4 == 0) clients.ask(random.nextInt(2), call);
        else clients.askOnce(random.nextInt(2), call);
    }

    /** All spend as one agent, so that the replicas compete for each run's budget. */
    private void spend(String unusedWorker, int unusedTurn, Random random) {
        String run = session + "-" + spends.getAndIncrement() / CALLS_A_RUN;
        clients.ask(
                random.nextInt(2),
                new Clients.Call("spender", run, "spend", new Clients.Params(1 + random.nextInt(9))));
    }

    private void ask(String agent, int turn, Random random) {
        var call = new Clients.Call(agent, session, "send", new Clients.Params(turn));
        int here = random.nextInt(2);
        clients.ask(here, call)
                .ifPresent(asked -> play(Story.values()[turn % Story.values().length], call, asked, here));
    }

    private void play(Story story, Clients.Call call, Clients.Answer asked, int here) {
        int there = here + 1;
        UUID id = asked.id();
        switch (story) {
            case RACING_CLAIMS, TAMPERED -> clients.decide(there, asked, Verdict.APPROVE);
            case DENIED -> clients.decide(there, asked, Verdict.DENY);
            case CONTESTED ->
                together(
                        () -> clients.decide(here, asked, Verdict.APPROVE),
                        () -> clients.decide(there, asked, Verdict.DENY));
            case WITHDRAWN ->
                together(() -> clients.decide(here, asked, Verdict.APPROVE), () -> clients.withdraw(there, id));
            case IGNORED -> {}
        }
        if (story != Story.IGNORED) clients.read(there, id, 1);
        if (story == Story.TAMPERED) clients.claimTampered(here, id, call);
        together(() -> clients.claim(here, id, call), () -> clients.claim(there, id, call));
        clients.read(here, id, 0);
    }

    private void together(Runnable first, Runnable second) {
        CompletableFuture<Void> other = CompletableFuture.runAsync(first, threads);
        second.run();
        other.join();
    }

    @Override
    public void close() {
        stopping = true;
        workers.forEach(CompletableFuture::join);
        threads.shutdown();
    }
}
