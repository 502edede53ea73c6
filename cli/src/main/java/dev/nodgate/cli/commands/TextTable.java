package dev.nodgate.cli.commands;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Strings;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Columns for a terminal. */
public final class TextTable {
    private final List<List<String>> rows = new ArrayList<>();
    private final int[] widths;

    public TextTable(String... headings) {
        widths = new int[headings.length];
        add(headings);
    }

    public void add(String... cells) {
        rows.add(List.of(cells));
        for (int i = 0; i < cells.length; i++) widths[i] = Math.max(widths[i], cells[i].length());
    }

    @Override
    public String toString() {
        return rows.stream()
                .map(row -> IntStream.range(0, row.size())
                        .mapToObj(i -> Strings.padEnd(row.get(i), widths[i], ' '))
                        .collect(joining("  "))
                        .stripTrailing())
                .collect(joining("\n"));
    }
}
