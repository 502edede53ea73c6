package dev.nodgate.policy.shell.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Parses words: quotes, escapes and expansions. */
final class WordParser {
    private static final Pattern NAME = Pattern.compile("[A-Za-z_]\\w*+|[\\d@*#?$!-]");
    private static final Pattern BRACED_NAME = Pattern.compile("[#!]?+\\w++|[@*#?$!-]");
    private static final Pattern C_ESCAPE = Pattern.compile(
            "(?s)(?<octal>[0-7]{1,3})|(?<hex>x\\p{XDigit}{1,2}|u\\p{XDigit}{1,4}|U0{0,3}\\p{XDigit}{1,5})|[^cU]");

    private final Source in;

    WordParser(Source in) {
        this.in = in;
    }

    /** Gathers a word's parts, joining neighbouring characters of one kind. */
    private static final class Parts {
        private final List<Word.Part> parts = new ArrayList<>(2);
        private final StringBuilder text = new StringBuilder();
        private boolean quoted;

        StringBuilder text(boolean isQuoted) {
            if (isQuoted != quoted) flush();
            quoted = isQuoted;
            return text;
        }

        void add(Word.Part part) {
            flush();
            parts.add(part);
        }

        Word word() {
            flush();
            return new Word(parts);
        }

        private void flush() {
            // Empty quotes count: they keep an empty argument.
            if (quoted || !text.isEmpty()) parts.add(new Word.Text(text.toString(), quoted));
            text.setLength(0);
            quoted = false;
        }
    }

    boolean seesWord() {
        return !Source.WORD_END.matches(in.peek()) || seesPipe();
    }

    private boolean seesPipe() {
        return in.sees("<(") || in.sees(">(");
    }

    Word word() {
        in.skipBlanks();
        in.require(seesWord());
        return attached();
    }

    /** The rest of a word, in which a leading {@code #} starts no comment. */
    Word attached() {
        var parts = new Parts();
        while (seesWord()) {
            if (in.take("<(") || in.take(">(")) parts.add(new Word.Pipe(new StatementParser(in).substitution()));
            else unquoted(parts);
        }
        return parts.word();
    }

    /** The whole text, as the body of a here-document. */
    Word document() {
        var parts = new Parts();
        while (in.peek() != Source.END) quoted(parts, "$`\\");
        return parts.word();
    }

    /** From inside {@code ((} to just past its end. */
    Word arithmetic() {
        var parts = new Parts();
        for (int open = 0; open > 0 || !in.take("))"); ) {
            if (in.peek() == '(') open++;
            else if (in.peek() == ')') in.require(--open >= 0);
            quoted(parts, "$`\\");
        }
        return parts.word();
    }

    private void unquoted(Parts parts) {
        char c = in.next();
        switch (c) {
            case '\\' -> {
                if (!in.take("\n")) parts.text(true).append(in.peek() == Source.END ? c : in.next());
            }
            case '\'' -> string('\'', () -> parts.text(true).append(in.next()), parts);
            case '"' -> doubleQuoted(parts);
            case '`' -> parts.add(backquoted(false));
            case '$' -> {
                if (in.take("'")) string('\'', () -> cCharacter(parts.text(true)), parts);
                else if (in.take("\"")) doubleQuoted(parts);
                else expansion(parts, false);
            }
            default -> parts.text(false).append(c);
        }
    }

    private void doubleQuoted(Parts parts) {
        string('"', () -> quoted(parts, "$`\\\""), parts);
    }

    private void string(char quote, Runnable readPiece, Parts parts) {
        int start = in.at;
        parts.text(true);
        while (in.peek() != quote) readPiece.run();
        in.strings.add(new Script.Quoted(start, in.at++));
    }

    private void quoted(Parts parts, String escapable) {
        char c = in.next();
        if (c == '$') expansion(parts, true);
        else if (c == '`') parts.add(backquoted(true));
        else if (c != '\\') parts.text(true).append(c);
        else if (!in.take("\n")) parts.text(true).append(escapable.indexOf(in.peek()) >= 0 ? in.next() : c);
    }

    /** One character of {@code $'...'}. */
    private void cCharacter(StringBuilder out) {
        if (!in.take("\\")) {
            out.append(in.next());
            return;
        }
        Matcher escape = in.take(C_ESCAPE);
        if (escape == null) throw in.error();
        int named = "abefnrtv\\'\"?".indexOf(escape.group());
        if (escape.group("octal") != null || escape.group("hex") != null) {
            int code = escape.group("octal") != null
                    ? Integer.parseInt(escape.group(), 8) & 0xff
                    : Integer.parseInt(escape.group().substring(1), 16);
            // The shell drops the rest of the string after a NUL.
            in.require(code != 0);
            out.appendCodePoint(code);
        } else {
            out.append(named < 0 ? "\\" + escape.group() : "\007\b\033\f\n\r\t\013\\'\"?".charAt(named));
        }
    }

    /** What follows a dollar sign. */
    private void expansion(Parts parts, boolean quoted) {
        while (in.sees("\\\n")) in.at += 2;
        if (in.sees("((") && in.closesDoubly(in.at + 2) && in.take("((")) {
            parts.add(new Word.Arithmetic(in.nested(this::arithmetic)));
        } else if (in.take("(")) {
            parts.add(new Word.Substitution(new StatementParser(in).substitution(), quoted));
        } else if (in.take("{")) {
            parts.add(in.nested(() -> braced(quoted)));
        } else {
            in.require(!in.sees("["));
            Matcher name = in.take(NAME);
            if (name == null) parts.text(quoted).append('$');
            else parts.add(new Word.Variable(name.group(), Word.EMPTY, quoted));
        }
    }

    private Word.Part braced(boolean quoted) {
        Matcher name = in.take(BRACED_NAME);
        // @P runs the commands in the variable's value.
        if (name == null || in.sees("@P")) throw in.error();
        var operation = new Parts();
        while (!in.take("}")) {
            // In double quotes, whether a single quote quotes depends on the operator and the shell's version.
            if (quoted && in.take("'")) singleQuotedInBraces(operation);
            else unquoted(operation);
        }
        return new Word.Variable(name.group(), operation.word(), quoted);
    }

    private void singleQuotedInBraces(Parts operation) {
        while (!in.take("'")) {
            in.require("$`}\"".indexOf(in.peek()) < 0);
            operation.text(true).append(in.next());
        }
    }

    private Word.Part backquoted(boolean quoted) {
        String escapable = quoted ? "$`\\\"" : "$`\\";
        var body = new StringBuilder();
        while (!in.take("`")) {
            char c = in.next();
            body.append(c == '\\' && escapable.indexOf(in.peek()) >= 0 ? in.next() : c);
        }
        return new Word.Substitution(in.nested(() -> new StatementParser(in.inner(body.toString())).whole()), quoted);
    }
}
