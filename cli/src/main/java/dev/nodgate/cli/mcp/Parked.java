package dev.nodgate.cli.mcp;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Holds that no request is waiting on, each kept for the next call that is the same. */
final class Parked {
    private final ListMultimap<Invocation.Key, Hold> holds = ArrayListMultimap.create();

    synchronized void add(Invocation.Key key, Hold hold) {
        holds.put(key, hold);
    }

    synchronized Optional<Hold> take(Invocation.Key key) {
        Optional<Hold> oldest =
                holds.get(key).stream().filter(hold -> !hold.isStale()).findFirst();
        oldest.ifPresent(hold -> holds.remove(key, hold));
        return oldest;
    }

    synchronized List<Hold> takeAll(Predicate<Hold> wanted) {
        List<Hold> taken = holds.values().stream().filter(wanted).toList();
        holds.values().removeAll(Set.copyOf(taken));
        return taken;
    }
}
