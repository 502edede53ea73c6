package dev.nodgate.gate.budgets;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Comparators;
import dev.nodgate.kit.Digests;
import dev.nodgate.kit.store.Tx;
import dev.nodgate.policy.Budget;
import dev.nodgate.policy.Charge;
import dev.nodgate.policy.call.Call;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Spends from budgets. It relies on running inside a change, which no other replica's change overlaps. */
public final class Budgets {
    /** Rows older than any window, except a counter's last, which holds its total. */
    public static final String FORGOTTEN =
            "at < now() - interval '" + Budget.MAX_WINDOW.toDays() + " days' and exists ("
                    + "select from spending later where later.counter = old.counter and later.at > old.at)";

    private static final String READ = """
            select last.at, last.total_after, (
                       select total_before from spending where counter = :counter and at > :since
                       order by at, total_after limit 1)
            from spending last where counter = :counter order by at desc, total_after desc limit 1""";

    private record Counter(Instant lastSpentAt, BigDecimal total, BigDecimal inWindow) {}

    private record Spend(Counter counter, BigDecimal amount) {}

    private Budgets() {}

    /** Spends every charge or none. Returns the first charge that does not fit. */
    public static Optional<Charge> spend(Tx tx, Call call, List<Charge> charges) {
        // Budgets that differ only in window or limit share a counter, which is charged once.
        var spends = new HashMap<String, Spend>();
        for (Charge charge : charges) {
            String key = counterKey(call, charge);
            Counter counter = read(tx, key, charge.budget().window());
            if (!charge.fitsAfter(counter.inWindow())) return Optional.of(charge);
            if (charge.amount().signum() > 0) spends.put(key, new Spend(counter, charge.amount()));
        }
        spends.forEach((key, spend) -> tx.sql()
                .execute(
                        "insert into spending values (?, ?, ?, ?)",
                        key,
                        // Keeps rows in order even if the clock is set back.
                        Comparators.max(tx.now(), spend.counter().lastSpentAt()),
                        spend.counter().total(),
                        spend.counter().total().add(spend.amount())));
        return Optional.empty();
    }

    private static Counter read(Tx tx, String key, @Nullable Duration window) {
        return tx.sql()
                .createQuery(READ)
                .bind("counter", key)
                .bind("since", window == null ? tx.now() : tx.now().minus(window))
                .map((row, context) -> {
                    BigDecimal total = row.getBigDecimal(2);
                    BigDecimal before =
                            window == null ? BigDecimal.ZERO : requireNonNullElse(row.getBigDecimal(3), total);
                    return new Counter(row.getTimestamp(1).toInstant(), total, total.subtract(before));
                })
                .findOne()
                .orElse(new Counter(tx.now(), BigDecimal.ZERO, BigDecimal.ZERO));
    }

    private static String counterKey(Call call, Charge charge) {
        Budget budget = charge.budget();
        String run = budget.per() == Budget.Per.RUN ? requireNonNullElse(call.run(), "") : "";
        return Digests.of(
                call.agent(),
                charge.policy(),
                charge.entry(),
                budget.measure().name(),
                budget.per().word(),
                run);
    }
}
