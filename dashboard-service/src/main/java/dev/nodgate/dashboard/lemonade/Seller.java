package dev.nodgate.dashboard.lemonade;

import dev.nodgate.api.Health;
import dev.nodgate.client.Gate;
import dev.nodgate.client.GateException;
import dev.nodgate.client.ToolCall;
import dev.nodgate.dashboard.DashboardSettings;
import dev.nodgate.dashboard.pages.Changes;
import dev.nodgate.kit.http.Problem;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The demo's agent. It knows the gate only through the Java client, as any agent would. */
@Singleton
public class Seller {
    public static final String POLICY = "lemonade";
    public static final String THRESHOLD = "threshold";

    static final String AGENT = "lemonade-seller";

    private static final Duration BREATH = Duration.ofMillis(600);
    private static final int POLICY_CHECKS = 20;

    private final DashboardSettings settings;
    private final Changes changes;
    private Run run = Run.fresh(Run.Phase.IDLE);
    private @Nullable Thread worker;

    Seller(DashboardSettings settings, Changes changes) {
        this.settings = settings;
        this.changes = changes;
    }

    public void requireOn() {
        if (settings.demoToken().isEmpty()) throw Problem.notFound("The lemonade demo is off in this deployment.");
    }

    public synchronized Run run() {
        requireOn();
        return run;
    }

    /** Returns the policy's name, unless a run is relying on that policy. */
    public synchronized String unlocked(String policy) {
        if (policy.equals(POLICY) && run.underWay()) throw running();
        return policy;
    }

    /** Starts once the gate has the policy of this authority version. */
    public synchronized Run start(long authorityVersion) {
        if (run().underWay()) throw running();
        run = Run.fresh(Run.Phase.RUNNING);
        String id = run.id();
        worker = new Thread(() -> sell(id, authorityVersion), AGENT);
        worker.setDaemon(true);
        worker.start();
        changes.announce();
        return run;
    }

    public synchronized Run reset() {
        requireOn();
        if (worker != null) worker.interrupt();
        run = Run.fresh(Run.Phase.IDLE);
        changes.announce();
        return run;
    }

    private void sell(String id, long authorityVersion) {
        Gate gate = Gate.at(settings.gateUrl(), settings.demoToken().orElseThrow())
                .onPending(answer -> update(id, now -> now.waitingOn(answer.id())));
        try {
            for (int check = 0;
                    check < POLICY_CHECKS && !Health.of(settings.gateUrl()).hasAuthority(authorityVersion);
                    check++) {
                Thread.sleep(BREATH.toMillis());
            }
            for (int step = 1; step <= Proposal.ALL.size(); step++) {
                Thread.sleep(BREATH.toMillis());
                String result = propose(gate, id, step);
                update(id, now -> now.noting(Run.Phase.RUNNING, result));
            }
            update(
                    id,
                    now -> now.noting(
                            Run.Phase.COMPLETE,
                            now.remaining() == 0 ? "The run met its target." : "The run missed its target."));
        } catch (InterruptedException reset) {
            Thread.currentThread().interrupt();
        }
    }

    private String propose(Gate gate, String id, int step) {
        update(id, now -> now.reviewing(step));
        Proposal proposal = Proposal.ALL.get(step - 1);
        ToolCall call = ToolCall.of(AGENT, "purchase", Map.of("item", proposal.title(), "cost", proposal.cost()))
                .run(id)
                .target(proposal.title())
                .reason(proposal.description() + " Projected revenue: $" + proposal.revenue() + ".");
        try {
            gate.run(call, () -> update(id, now -> now.buying(proposal)));
            return proposal.title() + " went ahead.";
        } catch (GateException.Refused refused) {
            return proposal.title()
                    + (refused.code().equals("expired")
                            ? " timed out: Default-Deny Fallback."
                            : " was " + refused.code() + ".");
        } catch (GateException e) {
            return proposal.title() + " was not bought, since the gate did not answer.";
        }
    }

    /** A run that was reset may still be finishing, and must not touch its successor. */
    private synchronized void update(String id, UnaryOperator<Run> change) {
        if (!run.id().equals(id)) return;
        run = change.apply(run);
        changes.announce();
    }

    private static Problem running() {
        return new Problem(409, "demo_running", "The lemonade demo is running. Wait for it, or reset it.");
    }
}
