package dev.nodgate.kit.store;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;

/** A table's {@code state} column by {@code id}, read once in a transaction and many at a time. Whoever writes a row must tell it. */
public final class StateRows<T> {
    private final class Seen {
        final Map<UUID, Optional<T>> known = new HashMap<>();
        final Set<UUID> expected = new HashSet<>();
    }

    private final String select;
    private final Class<T> type;

    public StateRows(String table, Class<T> type) {
        this.type = type;
        select = "select id, state from " + table + " where id = any (?) and state is not null";
    }

    /** It will be read along with the next row that is asked for. */
    public void expect(Tx tx, UUID id) {
        Seen seen = seen(tx);
        if (!seen.known.containsKey(id)) seen.expected.add(id);
    }

    public Optional<T> find(Tx tx, UUID id) {
        Seen seen = seen(tx);
        if (!seen.known.containsKey(id)) {
            seen.expected.add(id);
            Map<UUID, T> found = Plain.byId(tx.untouched(), type, select, seen.expected);
            for (UUID asked : seen.expected) seen.known.put(asked, Optional.ofNullable(found.get(asked)));
            seen.expected.clear();
        }
        return requireNonNull(seen.known.get(id));
    }

    public void written(Tx tx, UUID id, T state) {
        Seen seen = seen(tx);
        seen.known.put(id, Optional.of(state));
        seen.expected.remove(id);
    }

    private Seen seen(Tx tx) {
        return tx.shared(this, Seen::new);
    }
}
