package dev.nodgate.api;

import org.jspecify.annotations.Nullable;

/**
 * An error, per RFC 9457. Programs should act on {@code code}, which is stable.
 *
 * @param line the line of a policy at which it was refused
 */
public record ProblemBody(
        String title,
        int status,
        String code,
        String detail,
        @Nullable Integer line) {
    public static final String MEDIA_TYPE = "application/problem+json";
}
