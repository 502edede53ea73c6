package dev.nodgate.events;

import java.util.regex.Pattern;

/** Shows what a screen would hide or obey: controls, zero-width and direction-changing characters. */
public final class VisibleText {
    private static final Pattern HIDDEN = Pattern.compile(
            "[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}\\u115F\\u1160\\u3164\\uFFA0\\x{E0100}-\\x{E01EF}&&[^\\n\\t]]");

    private VisibleText() {}

    public static String of(String text) {
        return HIDDEN.matcher(text)
                .replaceAll(match -> "⟦U+%04X⟧".formatted(match.group().codePointAt(0)));
    }
}
