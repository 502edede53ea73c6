package dev.nodgate.events;

import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.HexFormat;
import javax.crypto.Cipher;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** Secure random bytes at the rate of the automatic path, where {@link SecureRandom} alone is a bottleneck. */
public final class Entropy {
    private static final SecureRandom SEEDS = new SecureRandom();
    private static final int POOL_BYTES = 16 << 10;
    private static final ThreadLocal<ByteBuffer> POOL = ThreadLocal.withInitial(() -> ByteBuffer.allocate(0));

    private Entropy() {}

    public static byte[] bytes(int count) {
        if (POOL.get().remaining() < count) POOL.set(ByteBuffer.wrap(keyStream()));
        var bytes = new byte[count];
        POOL.get().get(bytes);
        return bytes;
    }

    /** 256 bits that are safe in a URL, a header and a shell word. */
    public static String secret() {
        var bytes = new byte[32];
        SEEDS.nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }

    /** AES in counter mode under a fresh key, as in NIST's CTR_DRBG. */
    private static byte[] keyStream() {
        var key = new byte[16];
        SEEDS.nextBytes(key);
        try {
            var aes = Cipher.getInstance("AES/CTR/NoPadding");
            aes.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(key, "AES"), new IvParameterSpec(new byte[16]));
            return aes.doFinal(new byte[POOL_BYTES]);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every JDK has AES", e);
        }
    }
}
