package dev.nodgate.evidence.tree;

import com.google.common.primitives.Bytes;
import dev.nodgate.evidence.BadEvidence;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A tree's right edge: one hash for each bit of its size. That is enough to add leaves and to give the root. */
public final class Frontier {
    public interface Listener {
        void completed(int level, long index, byte[] hash);
    }

    private final TreeHasher hasher = new TreeHasher();
    private final List<byte[]> edge = new ArrayList<>();
    private long size;

    public static Frontier restore(long size, byte[] saved) {
        if (saved.length != Long.bitCount(size) * TreeHasher.HASH_BYTES)
            throw new BadEvidence("The tree's stored edge does not fit its size.");
        var frontier = new Frontier();
        frontier.size = size;
        for (int at = 0; at < saved.length; at += TreeHasher.HASH_BYTES)
            frontier.edge.add(Arrays.copyOfRange(saved, at, at + TreeHasher.HASH_BYTES));
        return frontier;
    }

    public byte[] save() {
        return Bytes.concat(edge.toArray(byte[][]::new));
    }

    public long size() {
        return size;
    }

    public void add(byte[] leaf) {
        add(leaf, (level, index, hash) -> {});
    }

    public void add(byte[] leaf, Listener listener) {
        push(0, hasher.leaf(leaf), listener);
    }

    /** Grows by whole subtrees, the first of whose leaves is {@code offset + size()} in {@code source}. */
    public Frontier extend(Subtrees source, long offset, long toSize) {
        while (size < toSize) {
            int level = Math.min(Long.numberOfTrailingZeros(size), 63 - Long.numberOfLeadingZeros(toSize - size));
            push(level, source.hash(level, (offset + size) >> level), (height, index, hash) -> {});
        }
        return this;
    }

    private void push(int from, byte[] subtree, Listener listener) {
        byte[] hash = subtree;
        for (int level = from; (size >> level & 1) == 1; level++) {
            hash = hasher.node(edge.remove(edge.size() - 1), hash);
            listener.completed(level + 1, size >> (level + 1), hash);
        }
        edge.add(hash);
        size += 1L << from;
    }

    public byte[] root() {
        if (edge.isEmpty()) return hasher.plain(new byte[0]);
        byte[] root = edge.get(edge.size() - 1);
        for (int i = edge.size() - 2; i >= 0; i--) root = hasher.node(edge.get(i), root);
        return root;
    }
}
