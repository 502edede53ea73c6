package dev.nodgate.policy.mask;

import org.jspecify.annotations.Nullable;

/**
 * A stretch of text that looks like a secret.
 *
 * @param variable the name that it is assigned to, where that is all that makes it look secret
 */
record Span(int start, int end, @Nullable String variable) {
    Span clip(int from, int to) {
        return new Span(Math.max(start, from), Math.min(end, to), variable);
    }

    boolean isEmpty() {
        return start >= end;
    }

    String in(String text) {
        return text.substring(start, end);
    }
}
