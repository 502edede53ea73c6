package dev.nodgate.policy.shell;

import com.google.common.base.CharMatcher;
import java.util.regex.Pattern;

/** Expanded text. Unicode noncharacters mark what plain text cannot say; a command that holds one is unreadable. */
final class Values {
    /** Text that only running the command would tell. */
    static final String UNKNOWN = "\uFDD0";

    /** Where a word splits into two. */
    static final char SPLIT = '\uFDD1';

    /** Unquoted, these are syntax. */
    static final char OPEN_BRACE = '\uFDD2';

    static final char COMMA = '\uFDD3';
    static final char CLOSE_BRACE = '\uFDD4';
    static final char OPEN_BRACKET = '\uFDD5';
    static final CharMatcher MARKS = CharMatcher.inRange('\uFDD0', OPEN_BRACKET);

    private static final Pattern CHARACTER_CLASS = Pattern.compile(OPEN_BRACKET + "[^/" + OPEN_BRACKET + "]{1,64}]");

    private Values() {}

    static boolean isKnown(String value) {
        return !value.contains(UNKNOWN);
    }

    /** With each character class as a wildcard, and what is unknown as {@code **}. */
    static String asPattern(String value) {
        if (MARKS.matchesNoneOf(value)) return value;
        return plain(CHARACTER_CLASS.matcher(value).replaceAll("*").replace(UNKNOWN, "**"));
    }

    /** As the program would see it, with what is unknown as {@code $?}. */
    static String shown(String value) {
        return plain(value).replace(UNKNOWN, "$?");
    }

    static String plain(String value) {
        return withoutBraces(value).replace(OPEN_BRACKET, '[').replace(SPLIT, ' ');
    }

    static String withoutBraces(String value) {
        return value.replace(OPEN_BRACE, '{').replace(COMMA, ',').replace(CLOSE_BRACE, '}');
    }
}
