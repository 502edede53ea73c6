package dev.nodgate.policy;

import com.google.common.base.Splitter;
import java.util.List;

/** A name in which {@code *} stands for any run of characters. Matching never backtracks. */
public record Glob(String text, List<String> parts) {
    public static Glob of(String text) {
        return new Glob(text, Splitter.on('*').splitToList(text));
    }

    public static boolean anyMatches(List<Glob> globs, String name) {
        for (Glob glob : globs) {
            if (glob.matches(name)) return true;
        }
        return false;
    }

    public boolean isExact() {
        return parts.size() == 1;
    }

    public boolean matches(String name) {
        if (isExact()) return text.equals(name);
        if (!name.startsWith(parts.get(0))) return false;
        int from = parts.get(0).length();
        for (int i = 1; i < parts.size() - 1; i++) {
            int found = name.indexOf(parts.get(i), from);
            if (found < 0) return false;
            from = found + parts.get(i).length();
        }
        String last = parts.get(parts.size() - 1);
        return name.length() - last.length() >= from && name.endsWith(last);
    }
}
