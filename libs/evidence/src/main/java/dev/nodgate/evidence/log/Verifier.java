package dev.nodgate.evidence.log;

import dev.nodgate.evidence.BadEvidence;
import dev.nodgate.evidence.notes.Checkpoint;
import dev.nodgate.evidence.tree.Frontier;
import dev.nodgate.evidence.tree.TreeHasher;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;

/** Checks a log, entry by entry, against its checkpoints. Every method throws {@link BadEvidence}. */
public final class Verifier {
    public record Verified(String origin, long entries, long erased, List<Long> grewFrom) {}

    private final TreeHasher hasher = new TreeHasher();
    private final Frontier tree = new Frontier();
    private final Deque<Checkpoint> ahead;
    private final List<Checkpoint> all;
    private final Checkpoint latest;
    private final BitSet unexplained = new BitSet();
    private long erased;

    /** The largest checkpoint must cover the log exactly. Any others must be of its beginnings. */
    public Verifier(List<Checkpoint> checkpoints) {
        all = checkpoints.stream()
                .sorted(Comparator.comparingLong(Checkpoint::size))
                .toList();
        ahead = new ArrayDeque<>(all);
        latest = ahead.getLast();
        if (all.stream().anyMatch(checkpoint -> !checkpoint.origin().equals(latest.origin()))) {
            throw new BadEvidence("The checkpoints are of different logs.");
        }
        checkRoots();
    }

    public void add(LogLine line) {
        long index = tree.size();
        if (index == latest.size()) {
            throw new BadEvidence("There are more entries than the " + index
                    + " that the checkpoint covers. Nothing vouches for the rest.");
        }
        if (!line.contentMatches(hasher))
            throw new BadEvidence("The content of entry " + index + " (counting from 0) does not match its hash.");
        if (line.isErasure()) explain(line);
        if (line.content() == null) {
            unexplained.set(Math.toIntExact(index));
            erased++;
        }
        tree.add(line.leaf());
        checkRoots();
    }

    /** An erasure explains only what came before it. */
    public void explain(LogLine erasure) {
        for (Leaf.Span span : spansOf(erasure)) {
            long end = Math.min(span.last() + 1, tree.size());
            if (span.first() >= 0 && span.first() < end) unexplained.clear((int) span.first(), (int) end);
        }
    }

    private static List<Leaf.Span> spansOf(LogLine erasure) {
        try {
            return List.copyOf(erasure.fields().erased());
        } catch (RuntimeException malformed) {
            throw new BadEvidence("An erasure's entry cannot be read.");
        }
    }

    public Verified finish() {
        if (tree.size() < latest.size()) {
            throw new BadEvidence("There are " + tree.size() + " entries, but the checkpoint covers " + latest.size()
                    + ". Some were deleted or cut off.");
        }
        if (!unexplained.isEmpty()) {
            throw new BadEvidence(
                    ("The content of entry %d (counting from 0) is missing, and no erasure in the log covers it (%d such in all). "
                                    + "If it was erased after this checkpoint, take a new export.")
                            .formatted(unexplained.nextSetBit(0), unexplained.cardinality()));
        }
        return new Verified(
                latest.origin(),
                tree.size(),
                erased,
                all.stream().limit(all.size() - 1L).map(Checkpoint::size).toList());
    }

    private void checkRoots() {
        while (!ahead.isEmpty() && ahead.getFirst().size() == tree.size()) {
            if (ahead.removeFirst().hasRoot(tree.root())) continue;
            throw new BadEvidence("The first " + tree.size()
                    + " entries do not give the root in their checkpoint. One was edited, moved, added or removed.");
        }
    }
}
