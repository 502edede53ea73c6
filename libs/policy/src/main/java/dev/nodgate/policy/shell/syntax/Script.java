package dev.nodgate.policy.shell.syntax;

import java.util.List;

/** A parsed script, and where its quoted strings are. */
public record Script(Statement body, List<Quoted> strings) {
    /** The inside of a pair of quotes. */
    public record Quoted(int start, int end) {}

    /** Throws {@link Unreadable}. */
    public static Script parse(String text) {
        var source = new Source(text);
        return new Script(new StatementParser(source).whole(), source.strings);
    }
}
