package dev.nodgate.gate.load;

import dev.nodgate.gate.GateSettings;
import dev.nodgate.kit.http.Problem;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/** Limits the calls in progress: in all, so that none waits long, and for each agent, so that one cannot crowd out the rest. */
public final class FairShare {
    private final int mostInAll;
    private final int mostEach;
    private final AtomicInteger inAll = new AtomicInteger();
    private final ConcurrentHashMap<String, Integer> byAgent = new ConcurrentHashMap<>();

    public FairShare(GateSettings settings) {
        mostInAll = settings.maxCallsInProgress();
        mostEach = settings.maxCallsInProgressPerAgent();
    }

    /** Throws {@link Problem} if there is no place for it. */
    public <T> CompletableFuture<T> run(String agent, Supplier<CompletableFuture<T>> call) {
        int own = byAgent.merge(agent, 1, Integer::sum);
        int all = inAll.incrementAndGet();
        try {
            if (own > mostEach)
                throw new Problem(
                        429,
                        "too_many_calls",
                        "This agent already has " + mostEach + " calls in progress. Wait for their answers.");
            if (all > mostInAll) throw Problem.overloaded();
            return call.get().whenComplete((result, failure) -> leave(agent));
        } catch (RuntimeException e) {
            leave(agent);
            throw e;
        }
    }

    private void leave(String agent) {
        inAll.decrementAndGet();
        byAgent.computeIfPresent(agent, (name, count) -> count == 1 ? null : count - 1);
    }
}
