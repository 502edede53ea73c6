package dev.nodgate.policy.mask;

import java.util.Arrays;
import java.util.Locale;

/** Words of which a text must hold one before a pattern is worth running. Most text lacks even their letters. */
final class Hints {
    /** Text in lower case, with a bit for each character that it holds. */
    record Text(String lowerCase, long characters) {
        static Text of(String text) {
            String lowerCase = text.toLowerCase(Locale.ROOT);
            return new Text(lowerCase, charactersOf(lowerCase));
        }
    }

    private final String[] words;
    private final long[] characters;

    Hints(String... words) {
        this.words = words;
        characters = Arrays.stream(words).mapToLong(Hints::charactersOf).toArray();
    }

    boolean areIn(Text text) {
        for (int at = 0; at < words.length; at++) {
            if ((characters[at] & ~text.characters()) == 0 && text.lowerCase().contains(words[at])) return true;
        }
        return false;
    }

    /** The fold keeps lower-case letters apart from digits and punctuation. Other clashes only cost a search. */
    private static long charactersOf(String text) {
        long bits = 0;
        for (int at = 0; at < text.length(); at++) {
            char next = text.charAt(at);
            bits |= 1L << (next >= '`' ? next - '`' : next);
        }
        return bits;
    }
}
