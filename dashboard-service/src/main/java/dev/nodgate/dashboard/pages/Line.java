package dev.nodgate.dashboard.pages;

import com.google.common.base.Splitter;
import java.util.List;
import java.util.regex.Pattern;

/** A line of a diff, or of plain text. */
public record Line(String text, String tone) {
    private static final Pattern HUNK = Pattern.compile("(?m)^(@@ |--- |diff )");
    private static final int MAX_COLOURED = 5000;

    /** Text that is not a diff comes back whole, as one plain line. */
    public static List<Line> of(String text) {
        List<String> lines = Splitter.on('\n').splitToList(text);
        if (lines.size() > MAX_COLOURED || !HUNK.matcher(text).find()) return List.of(new Line(text, "same"));
        return lines.stream()
                .map(line -> new Line(line, line.startsWith("+") ? "added" : line.startsWith("-") ? "removed" : "same"))
                .toList();
    }
}
