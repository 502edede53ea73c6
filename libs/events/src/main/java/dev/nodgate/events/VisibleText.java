package dev.nodgate.events;

import static java.util.stream.Collectors.joining;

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

    /** The same for JSON's text, which it leaves equal in value. */
    public static String escapedInJson(String json) {
        return HIDDEN.matcher(json)
                .replaceAll(match ->
                        match.group().chars().mapToObj("\\\\u%04X"::formatted).collect(joining()));
    }
}
