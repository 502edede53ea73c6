package dev.nodgate.policy.effects;

import com.google.common.base.CharMatcher;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the files that a patch changes. */
public final class Patches {
    private static final Pattern CODEX_FILE =
            Pattern.compile("\\*\\*\\* (?:(?:Add|Update|Delete) File|Move to): ?(.+)", Pattern.DOTALL);
    private static final Pattern DIFF_FILE =
            Pattern.compile("(?:(?:---|\\+\\+\\+) |(?<whole>(?:rename|copy) (?:from|to) ))(?<path>[^\\t]+).*");

    private Patches() {}

    /** In Codex's format, which ignores white space around a marker. */
    public static List<String> ofCodex(String patch) {
        return patch.lines()
                .map(line -> CODEX_FILE.matcher(CharMatcher.whitespace().trimFrom(line)))
                .filter(Matcher::matches)
                .map(marker -> marker.group(1).strip())
                .distinct()
                .toList();
    }

    /** In a unified diff, without each path's first {@code strip} names. Empty if any path is quoted. */
    public static List<String> ofDiff(String diff, int strip) {
        var paths = new LinkedHashSet<String>();
        for (String line : diff.lines().toList()) {
            Matcher header = DIFF_FILE.matcher(line.strip());
            if (!header.matches() || header.group("path").equals("/dev/null")) continue;
            if (header.group("path").startsWith("\"")) return List.of();
            List<String> names = PathPattern.names(header.group("path"));
            int skipped = header.group("whole") == null ? Math.min(strip, names.size() - 1) : 0;
            paths.add(String.join("/", names.subList(skipped, names.size())));
        }
        return List.copyOf(paths);
    }
}
