package dev.nodgate.audit.replay;

import static java.util.Objects.requireNonNull;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import dev.nodgate.kit.http.Problem;
import dev.nodgate.policy.Ledger;
import io.micrometer.core.instrument.Counter;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Budget counters for a replay, which start empty and run on the recorded clock. */
final class MemoryLedger implements Ledger {
    /** About 120 MB. A counter's total and each entry of its history weigh one. */
    private static final int MAX_WEIGHT = 1_300_000;

    /** By a 64-bit hash of the key: among a million, two meet once in thirty million replays. */
    private final Map<Long, BigDecimal> totals = new HashMap<>();

    private final Map<Long, History> histories = new HashMap<>();
    private long nowMillis;
    private int weight;

    /** Replicas' verdicts reach the log slightly out of order, and the clock never goes back. */
    void advanceTo(Instant time) {
        nowMillis = Math.max(nowMillis, time.toEpochMilli());
    }

    @Override
    public Counter counter(List<String> key, @Nullable Duration window) {
        Hasher hasher = Hashing.murmur3_128().newHasher();
        key.forEach(part -> hasher.putInt(part.length()).putUnencodedChars(part));
        long id = hasher.hash().asLong();
        BigDecimal total = totals.getOrDefault(id, BigDecimal.ZERO);
        if (window != null)
            histories.computeIfAbsent(id, fresh -> new History()).reachBack(window);
        History history = histories.get(id);
        return new Counter() {
            @Override
            public BigDecimal spentInWindow() {
                return window == null
                        ? total
                        : total.subtract(requireNonNull(history).totalAt(nowMillis - window.toMillis(), total));
            }

            @Override
            public void add(BigDecimal amount) {
                if (history != null) history.note(total);
                if (totals.put(id, total.add(amount)) == null) weigh(1);
            }
        };
    }

    private void weigh(int more) {
        weight += more;
        if (weight > MAX_WEIGHT)
            throw Problem.invalid("These budgets hold too much spending to replay at once. Choose fewer days.");
    }

    /** The running total before each millisecond's spending, for as long as a window can reach it. */
    private final class History {
        private long[] times = {};
        private BigDecimal[] totalsBefore = {};
        private int size;
        private long longestMillis;

        History() {
            weigh(2);
        }

        void reachBack(Duration window) {
            longestMillis = Math.max(longestMillis, window.toMillis());
        }

        BigDecimal totalAt(long millis, BigDecimal totalNow) {
            int first = firstAfter(millis);
            return first == size ? totalNow : totalsBefore[first];
        }

        void note(BigDecimal totalBefore) {
            if (size > 0 && times[size - 1] == nowMillis) return;
            if (size == times.length) makeRoom();
            weigh(1);
            times[size] = nowMillis;
            totalsBefore[size++] = totalBefore;
        }

        private void makeRoom() {
            int forgotten = firstAfter(nowMillis - longestMillis);
            size -= forgotten;
            weigh(-forgotten);
            times = Arrays.copyOfRange(times, forgotten, forgotten + 2 * size + 2);
            totalsBefore = Arrays.copyOfRange(totalsBefore, forgotten, forgotten + 2 * size + 2);
        }

        private int firstAfter(long millis) {
            int found = Arrays.binarySearch(times, 0, size, millis);
            return found >= 0 ? found + 1 : -found - 1;
        }
    }
}
