package dev.nodgate.evidence.tree;

/** Gives the hash of the {@code index}th subtree of {@code 2^level} leaves. */
public interface Subtrees {
    byte[] hash(int level, long index);
}
