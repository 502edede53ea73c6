package dev.nodgate.cli.mcp;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Attempts that have ended with their holds still open. Each hold is kept for the next call that is the same. */
final class Parked {
    private final ListMultimap<Invocation.Key, Attempt> attempts = ArrayListMultimap.create();

    synchronized void add(Invocation.Key key, Attempt attempt) {
        attempts.put(key, attempt);
    }

    synchronized Optional<Hold> take(Invocation.Key key) {
        Optional<Attempt> oldest = attempts.get(key).stream()
                .filter(attempt -> !attempt.hold.isStale())
                .findFirst();
        oldest.ifPresent(attempt -> attempts.remove(key, attempt));
        return oldest.map(attempt -> attempt.hold);
    }

    synchronized List<Hold> takeAll(Predicate<Attempt> wanted) {
        List<Attempt> taken = attempts.values().stream().filter(wanted).toList();
        attempts.values().removeAll(Set.copyOf(taken));
        return taken.stream().map(attempt -> attempt.hold).toList();
    }
}
