package dev.nodgate.audit.replay;

import dev.nodgate.api.ReplayReport;
import dev.nodgate.events.AuthorityEvent;
import dev.nodgate.events.Tier;
import dev.nodgate.events.json.Json;
import dev.nodgate.policy.Classification;
import dev.nodgate.policy.Rulebook;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** One set of policies in a replay: its verdicts, its budgets and what it would ask of people. */
final class Side {
    private static final long HOUR_SECONDS = 3600;

    private final MemoryLedger ledger = new MemoryLedger();
    private final Map<String, Long> byGroup = new TreeMap<>();
    private final Map<Long, Long> byHour = new TreeMap<>();
    private Rulebook rulebook;
    private long requests;

    Side(Rulebook rulebook) {
        this.rulebook = rulebook;
    }

    void follow(AuthorityEvent change) {
        rulebook = rulebook.after(change);
    }

    Classification classify(Recorded recorded) {
        return rulebook.classify(recorded.call(), recorded.at());
    }

    boolean restsOnMaskedValue(Recorded recorded, Classification verdict) {
        if (!recorded.masked()) return false;
        return Stream.of(recorded.withMaskedAs(null), recorded.withMaskedAs(new Json.Num("0")))
                .map(other -> rulebook.classify(other, recorded.at()))
                .anyMatch(other -> other.tier() != verdict.tier()
                        || !other.ruling().rule().equals(verdict.ruling().rule())
                        || !other.demand().equals(verdict.demand())
                        || !other.unevaluated().equals(verdict.unevaluated()));
    }

    /** Spends its budgets as the gate would, and counts it if it goes to people. */
    Classification settle(Recorded recorded, Classification first) {
        ledger.advanceTo(recorded.at());
        Classification verdict = first.charges().isEmpty()
                ? first
                : ledger.spend(recorded.call(), first.charges())
                        .map(first::overBudget)
                        .orElse(first);
        if (verdict.tier() == Tier.APPROVE && !recorded.askedNobody()) {
            requests++;
            byHour.merge(recorded.at().getEpochSecond() / HOUR_SECONDS, 1L, Long::sum);
            if (verdict.demand().approvers().isEmpty()) byGroup.merge("", 1L, Long::sum);
            verdict.demand().approvers().forEach(quorum -> byGroup.merge(quorum.group(), 1L, Long::sum));
        }
        return verdict;
    }

    ReplayReport.Load load(double days) {
        Optional<Map.Entry<Long, Long>> busiest = byHour.entrySet().stream().max(Map.Entry.comparingByValue());
        return new ReplayReport.Load(
                requests,
                requests / days,
                byGroup.entrySet().stream()
                        .map(group ->
                                new ReplayReport.GroupLoad(group.getKey(), group.getValue(), group.getValue() / days))
                        .toList(),
                busiest.map(Map.Entry::getValue).orElse(0L),
                busiest.map(hour -> Instant.ofEpochSecond(hour.getKey() * HOUR_SECONDS))
                        .orElse(null));
    }
}
