package dev.nodgate.policy.shell.syntax;

import com.google.common.base.CharMatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The text being parsed, and the place reached in it. */
final class Source {
    static final char END = '\0';
    static final CharMatcher WORD_END = CharMatcher.anyOf(" \t\n|&;()<>" + END).precomputed();
    private static final int MAX_DEPTH = 64;

    final String text;
    final List<Script.Quoted> strings = new ArrayList<>();
    int at;
    private int depth;

    Source(String text) {
        if (text.indexOf(END) >= 0) throw new Unreadable("it holds a NUL character");
        this.text = text;
    }

    /** For text that the shell takes out and reads again. */
    Source inner(String part) {
        var inner = new Source(part);
        inner.depth = depth;
        return inner;
    }

    <T> T nested(Supplier<T> parse) {
        if (++depth > MAX_DEPTH) throw new Unreadable("it is nested more than " + MAX_DEPTH + " levels deep");
        T parsed = parse.get();
        depth--;
        return parsed;
    }

    char peek() {
        return peek(0);
    }

    char peek(int ahead) {
        return at + ahead < text.length() ? text.charAt(at + ahead) : END;
    }

    char next() {
        if (at >= text.length()) throw error();
        return text.charAt(at++);
    }

    boolean sees(String token) {
        return text.startsWith(token, at);
    }

    boolean take(String token) {
        if (!sees(token)) return false;
        at += token.length();
        return true;
    }

    @Nullable
    Matcher take(Pattern pattern) {
        Matcher match = pattern.matcher(text).region(at, text.length());
        if (!match.lookingAt()) return null;
        at = match.end();
        return match;
    }

    boolean seesKeyword(String keyword) {
        return sees(keyword) && WORD_END.matches(peek(keyword.length()));
    }

    boolean takeKeyword(String keyword) {
        skipBlanks();
        return seesKeyword(keyword) && take(keyword);
    }

    void require(boolean found) {
        if (!found) throw error();
    }

    /** Skips a comment too, but not the end of its line. */
    void skipBlanks() {
        while (peek() == ' ' || peek() == '\t' || sees("\\\n")) at += peek() == '\\' ? 2 : 1;
        if (peek() == '#') at = lineEnd();
    }

    int lineEnd() {
        int end = text.indexOf('\n', at);
        return end < 0 ? text.length() : end;
    }

    /** Whether the parentheses opened just before {@code from} close together, which makes them arithmetic. */
    boolean closesDoubly(int from) {
        for (int i = from, open = 0; i < text.length(); i++) {
            if (text.charAt(i) == '(') open++;
            else if (text.charAt(i) == ')' && --open < 0) return text.startsWith("))", i);
        }
        throw error();
    }

    Unreadable error() {
        return new Unreadable(
                at >= text.length()
                        ? "it ends in the middle of a quote, bracket or statement"
                        : "its syntax is not understood on line "
                                + (CharMatcher.is('\n').countIn(text.substring(0, at)) + 1));
    }
}
