package dev.nodgate.evidence.tree;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Proofs that a leaf is in a tree: the hashes of its siblings, from the bottom up. */
public final class Inclusion {
    private record Sibling(long from, long to) {}

    private Inclusion() {}

    public static List<byte[]> prove(Subtrees tree, long index, long size) {
        return siblings(index, size).stream()
                .map(sibling -> new Frontier()
                        .extend(tree, sibling.from(), sibling.to() - sibling.from())
                        .root())
                .toList();
    }

    /** The root that the proof leads to, or empty if it is not of the right shape. */
    public static Optional<byte[]> rootOf(byte[] leaf, long index, long size, List<byte[]> proof) {
        if (index < 0 || index >= size) return Optional.empty();
        List<Sibling> siblings = siblings(index, size);
        if (siblings.size() != proof.size() || proof.stream().anyMatch(hash -> hash.length != TreeHasher.HASH_BYTES))
            return Optional.empty();
        var hasher = new TreeHasher();
        byte[] hash = hasher.leaf(leaf);
        for (int i = 0; i < proof.size(); i++) {
            hash = siblings.get(i).from() > index ? hasher.node(hash, proof.get(i)) : hasher.node(proof.get(i), hash);
        }
        return Optional.of(hash);
    }

    private static List<Sibling> siblings(long index, long size) {
        var siblings = new ArrayList<Sibling>();
        for (long from = 0, to = size; to - from > 1; ) {
            long split = from + Long.highestOneBit(to - from - 1);
            siblings.add(0, index < split ? new Sibling(split, to) : new Sibling(from, split));
            if (index < split) to = split;
            else from = split;
        }
        return siblings;
    }
}
