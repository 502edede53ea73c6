package dev.nodgate.kit.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.security.MessageDigest;
import org.jspecify.annotations.Nullable;

/** A secret that callers present as {@code Authorization: Bearer}. */
public final class BearerToken {
    private static final String SCHEME = "Bearer ";
    private static final int MIN_LENGTH = 16;

    private final byte[] secret;

    public BearerToken(String setting, String secret) {
        if (secret.length() < MIN_LENGTH) {
            throw new IllegalStateException(setting + " must be at least " + MIN_LENGTH + " characters long");
        }
        this.secret = secret.getBytes(UTF_8);
    }

    /** The time taken depends only on the length of what was presented. */
    public boolean isPresentedIn(@Nullable String authorization) {
        return MessageDigest.isEqual(valueOf(authorization).getBytes(UTF_8), secret);
    }

    public static String valueOf(@Nullable String authorization) {
        boolean isBearer = authorization != null && authorization.regionMatches(true, 0, SCHEME, 0, SCHEME.length());
        return isBearer
                ? requireNonNull(authorization).substring(SCHEME.length()).strip()
                : "";
    }

    public static String header(String token) {
        return SCHEME + token;
    }
}
