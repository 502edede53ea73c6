package dev.nodgate.audit.replay;

import com.google.common.collect.Comparators;
import dev.nodgate.api.ReplayReport;
import dev.nodgate.events.AuthorityEvent;
import dev.nodgate.events.AuthoritySnapshot;
import dev.nodgate.events.Tier;
import dev.nodgate.policy.Classification;
import dev.nodgate.policy.Policy;
import dev.nodgate.policy.Rulebook;
import dev.nodgate.policy.file.PolicyFile;
import dev.nodgate.policy.team.Freezes;
import dev.nodgate.policy.team.Grants;
import dev.nodgate.policy.walls.Walls;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs recorded calls past today's policies, and past the same with a candidate in force, and compares the two. */
final class Replay {
    private static final int MAX_EXAMPLES = 3;
    private static final int MAX_KINDS_KEPT = 5000;
    private static final int MAX_KINDS_SHOWN = 100;

    private record Kind(boolean loosened, String tool, ReplayReport.Outcome from, ReplayReport.Outcome to) {}

    private static final class Found {
        private final List<ReplayReport.Example> examples = new ArrayList<>();
        private long calls;

        void add(Recorded recorded) {
            if (calls++ < MAX_EXAMPLES) examples.add(recorded.asExample());
        }
    }

    private final Policy policy;
    private final @Nullable Policy replaced;
    private final Side today;
    private final Side candidate;
    private final Map<Kind, Found> changes = new LinkedHashMap<>();
    private final Found masked = new Found();
    private Instant first = Instant.MAX;
    private long calls;
    private long erased;
    private long loosened;
    private long tightened;

    /** Grants and freezes are left out, since they last for hours. Manifests come from the history, as they were. */
    Replay(Policy policy, AuthoritySnapshot now) {
        this.policy = policy;
        replaced = now.policies().stream()
                .filter(held -> held.name().equals(policy.name()))
                .map(held -> PolicyFile.parse(held.source()))
                .findFirst()
                .orElse(null);
        Rulebook inForce = Rulebook.of(now, List.of());
        Walls walls = inForce.walls().withOnly(List.of());
        today = new Side(new Rulebook(0, inForce.policies(), walls, inForce.keys(), Grants.NONE, Freezes.NONE));
        candidate = new Side(new Rulebook(
                0, inForce.policies().with(policy.enforced(), 0), walls, inForce.keys(), Grants.NONE, Freezes.NONE));
    }

    void follow(AuthorityEvent manifestChange) {
        today.follow(manifestChange);
        candidate.follow(manifestChange);
    }

    void addErased() {
        erased++;
    }

    void add(Recorded recorded) {
        if (recorded.isSelftest()) return;
        String agent = recorded.call().agent();
        boolean isAffected = policy.covers(agent) || (replaced != null && replaced.covers(agent));
        Classification old = today.classify(recorded);

        Classification fresh = isAffected ? candidate.classify(recorded) : old;
        calls++;
        first = Comparators.min(first, recorded.at());
        if (today.restsOnMaskedValue(recorded, old) || (isAffected && candidate.restsOnMaskedValue(recorded, fresh))) {
            if (isAffected) masked.add(recorded);
            return;
        }
        compare(recorded, today.settle(recorded, old), candidate.settle(recorded, fresh));
    }

    private void compare(Recorded recorded, Classification before, Classification after) {
        int order = felt(after).compareTo(felt(before));
        boolean bothAsk = order == 0 && after.tier() == Tier.APPROVE;
        boolean looser = order < 0 || (bothAsk && !after.demand().includes(before.demand()));
        if (!looser && order == 0 && !(bothAsk && !before.demand().includes(after.demand()))) return;
        if (looser) loosened++;
        else tightened++;
        var kind = new Kind(looser, recorded.call().tool(), outcome(before), outcome(after));
        // Tightened kinds must never crowd a loosened one out.
        boolean hasRoom = changes.size() < (looser ? 2 : 1) * MAX_KINDS_KEPT;
        if (hasRoom || changes.containsKey(kind))
            changes.computeIfAbsent(kind, unseen -> new Found()).add(recorded);
    }

    ReplayReport report(Instant now) {
        double days = calls == 0
                ? 1
                : Math.max(
                        1,
                        Duration.between(first, now).toSeconds()
                                / (double) Duration.ofDays(1).toSeconds());
        List<ReplayReport.Change> shown = changes.entrySet().stream()
                .map(found -> new ReplayReport.Change(
                        found.getKey().loosened(),
                        found.getKey().tool(),
                        found.getKey().from(),
                        found.getKey().to(),
                        found.getValue().calls,
                        found.getValue().examples))
                .sorted(Comparator.comparing(ReplayReport.Change::loosened)
                        .thenComparing(ReplayReport.Change::calls)
                        .reversed())
                .limit(MAX_KINDS_SHOWN)
                .toList();
        return new ReplayReport(
                policy.name(),
                calls,
                days,
                loosened,
                tightened,
                shown,
                masked.calls,
                masked.examples,
                erased,
                today.load(days),
                candidate.load(days));
    }

    private static Tier felt(Classification verdict) {
        return verdict.tier() == Tier.BUDGETED ? Tier.AUTO : verdict.tier();
    }

    private static ReplayReport.Outcome outcome(Classification verdict) {
        return new ReplayReport.Outcome(
                felt(verdict),
                verdict.ruling().rule(),
                verdict.tier() == Tier.APPROVE ? verdict.demand().inWords() : "");
    }
}
