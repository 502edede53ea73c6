package dev.nodgate.policy.shell.syntax;

import com.google.common.base.CharMatcher;
import java.util.function.Supplier;

/** A here-document, whose text is read when the line that announced it ends. */
final class HereDocument implements Supplier<Word> {
    private final String delimiter;
    private final boolean expands;
    private final boolean stripsTabs;
    private Word text = Word.EMPTY;

    HereDocument(Word delimiter, boolean stripsTabs) {
        this.delimiter =
                delimiter.literal().orElseThrow(() -> new Unreadable("a here-document's marker has an expansion"));
        this.expands = !delimiter.hasQuotes();
        this.stripsTabs = stripsTabs;
    }

    void read(Source in, boolean inSubstitution) {
        var body = new StringBuilder();
        while (in.peek() != Source.END) {
            String line = nextLine(in);
            if (stripsTabs) line = CharMatcher.is('\t').trimLeadingFrom(line);
            if (line.equals(delimiter)) break;
            // Some versions of Bash end the document here, and others do not.
            in.require(!(inSubstitution && line.startsWith(delimiter) && line.contains(")")));
            body.append(line).append('\n');
        }
        text = expands
                ? in.nested(() -> new WordParser(in.inner(body.toString())).document())
                : Word.quoted(body.toString());
    }

    private String nextLine(Source in) {
        var line = new StringBuilder();
        while (in.peek() != Source.END && !in.take("\n")) {
            if (expands && in.take("\\\\")) line.append("\\\\");
            else if (!(expands && in.take("\\\n"))) line.append(in.next());
        }
        return line.toString();
    }

    @Override
    public Word get() {
        return text;
    }
}
