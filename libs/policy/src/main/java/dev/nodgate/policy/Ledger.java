package dev.nodgate.policy;

import static java.util.Objects.requireNonNullElse;

import dev.nodgate.policy.call.Call;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Spending from budgets, whatever keeps the counters. */
public interface Ledger {
    interface Counter {
        BigDecimal spentInWindow();

        void add(BigDecimal amount);
    }

    /** With no window, all that it has ever spent. */
    Counter counter(List<String> key, @Nullable Duration window);

    /** Spends every charge or none. Returns the first charge that does not fit. */
    default Optional<Charge> spend(Call call, List<Charge> charges) {
        // Budgets that differ only in window or limit share a counter, which is charged once.
        var spends = new HashMap<List<String>, Runnable>();
        for (Charge charge : charges) {
            List<String> key = keyOf(call, charge);
            Counter counter = counter(key, charge.budget().window());
            if (!charge.fitsAfter(counter.spentInWindow())) return Optional.of(charge);
            if (charge.amount().signum() > 0) spends.put(key, () -> counter.add(charge.amount()));
        }
        spends.values().forEach(Runnable::run);
        return Optional.empty();
    }

    static List<String> keyOf(Call call, Charge charge) {
        Budget budget = charge.budget();
        String run = budget.per() == Budget.Per.RUN ? requireNonNullElse(call.run(), "") : "";
        return List.of(
                call.agent(),
                charge.policy(),
                charge.entry(),
                budget.measure().name(),
                budget.per().word(),
                run);
    }
}
