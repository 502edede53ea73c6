package dev.nodgate.kit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;

/** Fixed-length stand-ins for text that is long or must not be stored. */
public final class Digests {
    private Digests() {}

    public static String of(String... parts) {
        Hasher hasher = Hashing.sha256().newHasher();
        for (String part : parts) hasher.putInt(part.length()).putString(part, UTF_8);
        return hasher.hash().toString();
    }
}
