package dev.nodgate.evidence.tree;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/** Hashes leaves and nodes. Not for more than one thread. */
public final class TreeHasher {
    public static final int HASH_BYTES = 32;

    private final MessageDigest sha256;

    public TreeHasher() {
        try {
            sha256 = MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JDK has SHA-256", e);
        }
    }

    public byte[] plain(byte[] bytes) {
        return sha256.digest(bytes);
    }

    public byte[] leaf(byte[] leaf) {
        sha256.update((byte) 0);
        return sha256.digest(leaf);
    }

    byte[] node(byte[] left, byte[] right) {
        sha256.update((byte) 1);
        sha256.update(left);
        return sha256.digest(right);
    }
}
