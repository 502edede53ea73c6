package dev.nodgate.gate.budgets;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Comparators;
import dev.nodgate.kit.Digests;
import dev.nodgate.kit.store.Tx;
import dev.nodgate.policy.Budget;
import dev.nodgate.policy.Ledger;
import io.micrometer.core.instrument.Counter;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Spends from budgets. It relies on running inside a change, which no other replica's change overlaps. */
public record Budgets(Tx tx) implements Ledger {
    /** Rows older than any window, except a counter's last, which holds its total. */
    public static final String FORGOTTEN =
            "at < now() - interval '" + Budget.MAX_WINDOW.toDays() + " days' and exists ("
                    + "select from spending later where later.counter = old.counter and later.at > old.at)";

    private static final String READ = """
            select last.at, last.total_after, (
                       select total_before from spending where counter = :counter and at > :since
                       order by at, total_after limit 1)
            from spending last where counter = :counter order by at desc, total_after desc limit 1""";

    private final class Row implements Counter {
        private final String key;
        private final Instant lastSpentAt;
        private final BigDecimal total;
        private final BigDecimal inWindow;

        Row(String key, Instant lastSpentAt, BigDecimal total, BigDecimal inWindow) {
            this.key = key;
            this.lastSpentAt = lastSpentAt;
            this.total = total;
            this.inWindow = inWindow;
        }

        @Override
        public BigDecimal spentInWindow() {
            return inWindow;
        }

        @Override
        public void add(BigDecimal amount) {
            // Keeps rows in order even if the clock is set back.
            Instant at = Comparators.max(tx.now(), lastSpentAt);
            tx.sql().execute("insert into spending values (?, ?, ?, ?)", key, at, total, total.add(amount));
        }
    }

    @Override
    public Counter counter(List<String> parts, @Nullable Duration window) {
        String key = Digests.of(parts.toArray(String[]::new));
        return tx.sql()
                .createQuery(READ)
                .bind("counter", key)
                .bind("since", window == null ? tx.now() : tx.now().minus(window))
                .map((row, context) -> {
                    BigDecimal total = row.getBigDecimal(2);
                    BigDecimal before =
                            window == null ? BigDecimal.ZERO : requireNonNullElse(row.getBigDecimal(3), total);
                    return new Row(key, row.getTimestamp(1).toInstant(), total, total.subtract(before));
                })
                .findOne()
                .orElseGet(() -> new Row(key, tx.now(), BigDecimal.ZERO, BigDecimal.ZERO));
    }
}
