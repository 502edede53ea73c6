package dev.nodgate.gate.actions;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Streams;
import dev.nodgate.events.json.Wire;
import dev.nodgate.kit.store.Plain;
import dev.nodgate.kit.store.Tx;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What bears on a call that is about to go to people, read for all of a transaction's calls at once. */
public final class Precedents {
    private static final Duration DENIAL_STANDS_FOR = Duration.ofMinutes(10);

    private static final String READ = """
            select (select count(*) from actions where owner = asked.owner and status = 'pending'),
                   (select state from actions where repeat_key = asked.repeat_key and denied_at > ? order by denied_at desc limit 1)
            from unnest(?::text[], ?::text[]) with ordinality asked (owner, repeat_key, number) order by number""";

    /** The repeat key is the same for the same call in the same run. */
    public record Asked(String owner, String repeatKey) {}

    private record Stored(int pending, Optional<Action.Decision> denial) {}

    private final Tx tx;
    private final Set<Asked> expected = new HashSet<>();
    private final Map<Asked, Optional<Action.Decision>> denials = new HashMap<>();
    private final Map<String, Integer> pending = new HashMap<>();

    private Precedents(Tx tx) {
        this.tx = tx;
    }

    public static Precedents in(Tx tx) {
        return tx.shared(Precedents.class, () -> new Precedents(tx));
    }

    /** It will be read along with the next call that is asked about. */
    public void expect(Asked asked) {
        expected.add(asked);
    }

    /** The last denial of the same call, while it stands. */
    public Optional<Action.Decision> denialOf(Asked asked) {
        read(asked);
        return requireNonNull(denials.get(asked));
    }

    /** How many requests its agent has waiting. */
    public int pendingBeside(Asked asked) {
        read(asked);
        return requireNonNull(pending.get(asked.owner()));
    }

    void opened(String owner) {
        pending.computeIfPresent(owner, (same, count) -> count + 1);
    }

    /** A request has stopped waiting, perhaps by a denial, so what was read no longer holds. */
    void forget() {
        expected.addAll(denials.keySet());
        denials.clear();
        pending.clear();
    }

    private void read(Asked asked) {
        if (denials.containsKey(asked)) return;
        expected.add(asked);
        List<Asked> calls = List.copyOf(expected);
        expected.clear();
        List<Stored> rows = Plain.rows(
                tx.sql(),
                row -> new Stored(
                        row.getInt(1),
                        Optional.ofNullable(row.getBytes(2))
                                .map(state -> Wire.read(state, Action.class).decision())),
                READ,
                tx.now().minus(DENIAL_STANDS_FOR),
                calls.stream().map(Asked::owner).toArray(String[]::new),
                calls.stream().map(Asked::repeatKey).toArray(String[]::new));
        Streams.forEachPair(calls.stream(), rows.stream(), (call, stored) -> {
            denials.put(call, stored.denial());
            pending.put(call.owner(), stored.pending());
        });
    }
}
