package dev.nodgate.policy.effects;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;

/** Paths with wildcards: {@code *} and {@code ?} within a name, and {@code **} for any number of names. */
public final class PathPattern {
    private static final Splitter SLASH = Splitter.on('/');
    private static final CharMatcher WILDCARD = CharMatcher.anyOf("*?");
    private static final Pattern EXTENSION = Pattern.compile("[^/]\\.[A-Za-z]\\w{0,15}$");

    private PathPattern() {}

    /** The first is empty for an absolute path. */
    public static List<String> names(String path) {
        return path.equals("/") ? List.of("") : SLASH.splitToList(path);
    }

    public static boolean hasWildcard(String text) {
        return WILDCARD.matchesAnyOf(text);
    }

    public static boolean looksLikeAFile(String path) {
        return EXTENSION.matcher(path).find();
    }

    /** Whether everything that {@code path} could be is matched. A pattern with no wildcard covers what is below it. */
    public static boolean covers(String pattern, String path) {
        List<String> wanted = names(withContents(pattern));
        List<String> given = names(path);
        return matches(
                wanted.size(),
                given.size(),
                p -> wanted.get(p).equals("**"),
                (p, g) -> !given.get(g).contains("**") && nameMatches(wanted.get(p), given.get(g)));
    }

    public static boolean nameMatches(String pattern, String name) {
        return matches(
                pattern.length(),
                name.length(),
                p -> pattern.charAt(p) == '*',
                (p, n) -> pattern.charAt(p) == name.charAt(n) || (pattern.charAt(p) == '?' && name.charAt(n) != '*'));
    }

    /** Whether some path could match both. It errs towards yes. */
    public static boolean mayOverlap(String first, String second) {
        List<String> a = names(withContents(first));
        List<String> b = names(withContents(second));
        for (int i = 0; i < Math.min(a.size(), b.size()); i++) {
            if (a.get(i).contains("**") || b.get(i).contains("**")) {
                return namesMayAgree(lastName(first), lastName(second));
            }
            if (!namesMayAgree(a.get(i), b.get(i))) return false;
        }
        List<String> longer = a.size() > b.size() ? a : b;
        return longer.stream().skip(Math.min(a.size(), b.size())).allMatch("**"::equals);
    }

    /** Whether something that the pattern matches could lie below this directory. */
    public static boolean mayHold(String directory, String pattern) {
        List<String> given = names(directory);
        List<String> wanted = names(pattern);
        for (int i = 0; i < given.size(); i++) {
            if (i < wanted.size() && wanted.get(i).equals("**")) return true;
            if (i >= wanted.size() - 1 || !nameMatches(wanted.get(i), given.get(i))) return false;
        }
        return true;
    }

    private static String lastName(String pattern) {
        return hasWildcard(pattern) || looksLikeAFile(pattern) ? Site.nameOf(pattern) : "*";
    }

    public static boolean namesMayAgree(String a, String b) {
        if (!hasWildcard(a)) return nameMatches(b, a);
        if (!hasWildcard(b)) return nameMatches(a, b);
        int head = Math.min(WILDCARD.indexIn(a), WILDCARD.indexIn(b));
        int tail = Math.min(a.length() - WILDCARD.lastIndexIn(a), b.length() - WILDCARD.lastIndexIn(b)) - 1;
        return a.regionMatches(0, b, 0, head) && a.regionMatches(a.length() - tail, b, b.length() - tail, tail);
    }

    private static String withContents(String pattern) {
        return hasWildcard(pattern) ? pattern : Site.join(pattern, "**");
    }

    private interface Agreement {
        boolean at(int inPattern, int inSubject);
    }

    /** Only the latest star is ever retried, so the time is at worst the product of the lengths. */
    private static boolean matches(int patternLength, int subjectLength, IntPredicate isStar, Agreement agrees) {
        int p = 0;
        int star = -1;
        int retryFrom = 0;
        for (int s = 0; s < subjectLength; ) {
            if (p < patternLength && isStar.test(p)) {
                star = p++;
                retryFrom = s;
            } else if (p < patternLength && agrees.at(p, s)) {
                p++;
                s++;
            } else if (star < 0) {
                return false;
            } else {
                p = star + 1;
                s = ++retryFrom;
            }
        }
        while (p < patternLength && isStar.test(p)) p++;
        return p == patternLength;
    }
}
