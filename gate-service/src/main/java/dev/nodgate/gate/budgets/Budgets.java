package dev.nodgate.gate.budgets;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Comparators;
import dev.nodgate.kit.Digests;
import dev.nodgate.kit.store.Plain;
import dev.nodgate.kit.store.Tx;
import dev.nodgate.policy.Budget;
import dev.nodgate.policy.Charge;
import dev.nodgate.policy.Ledger;
import dev.nodgate.policy.call.Call;
import io.micrometer.core.instrument.Counter;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One transaction's spending from budgets. It relies on running inside a change, which no other replica's change overlaps. */
public final class Budgets implements Ledger {
    /** Rows older than any window, except a counter's last, which holds its total. */
    public static final String FORGOTTEN =
            "at < now() - interval '" + Budget.MAX_WINDOW.toDays() + " days' and exists ("
                    + "select from spending later where later.counter = old.counter and later.at > old.at)";

    private static final String READ = """
        select number::integer - 1, last.at, last.total_after, (
            select total_before from spending where counter = wanted.counter and at > ?::timestamptz - millis * interval '1 ms'
            order by at, total_after limit 1)
        from unnest(?::text[], ?::bigint[]) with ordinality wanted (counter, millis, number), lateral (
            select at, total_after from spending where counter = wanted.counter
            order by at desc, total_after desc limit 1) last""";

    /** With no length, it holds all that the counter has ever spent. */
    private record Window(List<String> key, @Nullable Duration length) {
        String counter() {
            return Digests.of(key.toArray(String[]::new));
        }
    }

    /** As the transaction found it. */
    private record Stored(Instant lastSpentAt, BigDecimal total, BigDecimal inWindow) {}

    private record Spent(Stored before, BigDecimal amount) {}

    private final Tx tx;
    private final Map<Window, Stored> stored = new HashMap<>();
    private final Set<Window> expected = new HashSet<>();
    private final Map<List<String>, Spent> spent = new HashMap<>();

    private Budgets(Tx tx) {
        this.tx = tx;
        tx.beforeCommit(this::write);
    }

    public static Budgets in(Tx tx) {
        return tx.shared(Budgets.class, () -> new Budgets(tx));
    }

    /** They will be read along with the next counter that is asked for. */
    public void expect(Call call, List<Charge> charges) {
        for (Charge charge : charges)
            expected.add(new Window(Ledger.keyOf(call, charge), charge.budget().window()));
    }

    @Override
    public Counter counter(List<String> key, @Nullable Duration length) {
        var window = new Window(key, length);
        if (!stored.containsKey(window)) {
            expected.add(window);
            read(List.copyOf(expected));
            expected.clear();
        }
        Stored before = requireNonNull(stored.get(window));
        return new Counter() {
            @Override
            public BigDecimal spentInWindow() {
                return before.inWindow().add(spentNow(key));
            }

            @Override
            public void add(BigDecimal amount) {
                spent.put(key, new Spent(before, spentNow(key).add(amount)));
            }
        };
    }

    private BigDecimal spentNow(List<String> key) {
        Spent soFar = spent.get(key);
        return soFar == null ? BigDecimal.ZERO : soFar.amount();
    }

    private void read(List<Window> windows) {
        windows.forEach(window -> stored.put(window, new Stored(tx.now(), BigDecimal.ZERO, BigDecimal.ZERO)));
        Plain.rows(
                        tx.untouched(),
                        row -> {
                            Window window = windows.get(row.getInt(1));
                            BigDecimal total = row.getBigDecimal(3);
                            BigDecimal beforeWindow = window.length() == null
                                    ? BigDecimal.ZERO
                                    : requireNonNullElse(row.getBigDecimal(4), total);
                            return Map.entry(
                                    window,
                                    new Stored(row.getTimestamp(2).toInstant(), total, total.subtract(beforeWindow)));
                        },
                        READ,
                        tx.now(),
                        windows.stream().map(Window::counter).toArray(String[]::new),
                        windows.stream()
                                .mapToLong(window -> requireNonNullElse(window.length(), Duration.ZERO)
                                        .toMillis())
                                .toArray())
                .forEach(found -> stored.put(found.getKey(), found.getValue()));
    }

    /** One row for each counter, since the transaction has one time. Rows stay in order even if the clock is set back. */
    private void write() {
        spent.forEach((key, own) -> tx.defer(
                "insert into spending values (?, ?, ?, ?)",
                new Window(key, null).counter(),
                Comparators.max(tx.now(), own.before().lastSpentAt()),
                own.before().total(),
                own.before().total().add(own.amount())));
    }
}
