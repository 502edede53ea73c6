package dev.nodgate.policy.mask;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A stretch of text. */
record Span(int start, int end) {
    /** The part before the first match of {@code stop}. */
    Span before(Pattern stop, String text) {
        Matcher match = stop.matcher(text).region(start, end);
        return match.find() ? new Span(start, match.start()) : this;
    }

    int length() {
        return end - start;
    }

    String in(String text) {
        return text.substring(start, end);
    }
}
