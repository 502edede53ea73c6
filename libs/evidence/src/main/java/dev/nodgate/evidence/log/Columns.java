package dev.nodgate.evidence.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.QuoteMode;

/** An entry as a row of a table. */
public final class Columns {
    public static final List<String> NAMES =
            List.of("index", "at", "type", "action_id", "agent", "tool", "outcome", "rule", "operator", "content");

    /** Where a cell could start, also in a spreadsheet that splits on semicolons, and a formula with it. */
    private static final Pattern FORMULA = Pattern.compile("(^|[;\\t\\r\\n])(?=[\\s\"]{0,64}+[-+=@＋－＝＠])");

    private static final CSVFormat CSV =
            CSVFormat.RFC4180.builder().setQuoteMode(QuoteMode.ALL).get();

    private Columns() {}

    public static List<String> of(long index, LogLine line) {
        Leaf leaf = line.fields();
        String content = line.content() == null ? "(erased)" : new String(line.content(), UTF_8);
        return Stream.of(
                        index,
                        leaf.at(),
                        leaf.type(),
                        leaf.actionId(),
                        leaf.agent(),
                        leaf.tool(),
                        leaf.outcome(),
                        leaf.rule(),
                        leaf.operator(),
                        content)
                .map(cell -> Objects.toString(cell, ""))
                .toList();
    }

    /** With the byte-order mark by which Excel knows UTF-8. */
    public static String csvHeader() {
        return "\uFEFF" + csv(NAMES);
    }

    /** A quote mark goes before whatever a spreadsheet would run. */
    public static String csv(List<String> cells) {
        return CSV.format(cells.stream()
                        .map(cell -> FORMULA.matcher(cell).replaceAll("$1'"))
                        .toArray()) + "\r\n";
    }
}
