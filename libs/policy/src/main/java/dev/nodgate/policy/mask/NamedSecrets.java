package dev.nodgate.policy.mask;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds secrets by the name before them: {@code TOKEN=x}, {@code "password": "x"}, {@code --api-key x}. Any text may
 * be code, and in {@code echo "password="; rm x; echo ""} what looks like a quoted value is, so each finding also says
 * how much of it is safe to hide.
 */
final class NamedSecrets {
    private static final Hints HINTS =
            new Hints("pass", "pw", "secret", "token", "key", "authorization", "credential", "cookie");
    private static final Pattern NAME =
            Pattern.compile("(?<![\\w.-])(?:(?<option>-[\\w-]++) ++(?:\\\\\\n\\s*+)?+(?![-=])"
                    + "|(?<name>[\\w.-]++)(?<closed>\\\\?+[\"'])?+"
                    + "(?<separator>=(?![=>])|[ \\t]*+(?:=>|:=|:)[ \\t]*+|[ \\t]++=(?!=)[ \\t]*+| (?:is|to) ))");
    private static final Pattern BARE_IN_COMMAND = Pattern.compile("(?:[^\\s'\"`;|&<>()\\\\]|\\\\[^\\s'\"])++");
    private static final Pattern BARE_IN_TEXT = Pattern.compile("(?:[^\\s'\"`;|&]|&(?![\\w-]{1,64}+=|[\\s&]|$))++");
    private static final Pattern REST_OF_LINE = Pattern.compile("(?m)[^\\r\\n;|&`(#]{0,256}+$");

    /** A reference to a secret, a call, a type, a keyword or a path. */
    private static final Pattern NOT_A_VALUE = Pattern.compile(
            "(?s)\\$[({].*|\\$[A-Z_][A-Z0-9_]*|\\$[a-z_]*|[{\\[(].*|[a-z_][\\w.]*[(\\[].*|[~.]*/[a-z0-9_./-]*"
                    + "|(?i:str|string|bytes|none|null|nil|true|false|optional\\[.*)[,):]*");

    private static final Pattern PLAIN_WORD = Pattern.compile("[A-Za-z][a-z]*[.,:!?]?");
    private static final Pattern OPERATOR = Pattern.compile("^\\s|[;|&<>`]|\\$[({]");
    private static final Pattern SUBSTITUTION = Pattern.compile("`|\\$[({]");
    private static final int MAX_QUOTED_LENGTH = 4096;

    private final String text;
    private final boolean isCommand;
    private final Matcher name;
    private int from;

    NamedSecrets(String text, boolean isCommand) {
        this.text = text;
        this.isCommand = isCommand;
        name = NAME.matcher(text);
    }

    static boolean mayBeIn(Hints.Text text) {
        return HINTS.areIn(text);
    }

    void find(List<Suspect> found) {
        while (from < text.length() && name.find(from)) {
            from = name.end();
            String variable = requireNonNullElse(name.group("option"), name.group("name"));
            if (!SecretNames.holdsSecret(variable, Integer.MAX_VALUE)) continue;
            Suspect value = value(variable);
            if (value != null && SecretNames.holdsSecret(variable, value.whole().length())) found.add(value);
        }
    }

    private @Nullable Suspect value(String variable) {
        for (String opening : List.of("\"", "'", "\\\"", "$'")) {
            if (text.startsWith(opening, from))
                return quoted(from + opening.length(), opening.replace("$", ""), variable);
        }
        Matcher bare =
                (isCommand ? BARE_IN_COMMAND : BARE_IN_TEXT).matcher(text).region(from, text.length());
        if (!bare.lookingAt()) return null;
        var value = new Span(from, bare.end());
        from = bare.end();
        String separator = requireNonNullElse(name.group("separator"), " ");
        boolean mayBeAWord =
                separator.equals(" is ") || separator.equals(" to ") || variable.equalsIgnoreCase("authorization");
        if (NOT_A_VALUE.matcher(bare.group()).matches()
                || (mayBeAWord && PLAIN_WORD.matcher(bare.group()).matches())) return null;
        if (!isCommand && separator.startsWith(":") && startsLine()) {
            // In YAML a value may have spaces without quotes.
            Matcher rest = REST_OF_LINE.matcher(text).region(from, text.length());
            if (rest.lookingAt()) value = new Span(value.start(), rest.end());
        }
        return new Suspect(value, value.before(isCommand ? Suspect.SHELL_SYNTAX : SUBSTITUTION, text), variable);
    }

    private @Nullable Suspect quoted(int start, String quote, String variable) {
        int limit = Math.min(text.length(), start + MAX_QUOTED_LENGTH);
        for (int at = start; at < limit && text.charAt(at) != '\n'; at++) {
            if (text.startsWith(quote, at)) {
                var value = new Span(start, at);
                return new Suspect(value, value.before(stopWithin(quote), text), variable);
            }
            if (text.charAt(at) == '\\' && quote.equals("\"")) at++;
        }
        return null;
    }

    private Pattern stopWithin(String quote) {
        // After a name in quotes of its own, as in JSON, the next quote surely opens a string.
        if (name.group("closed") != null) return isCommand ? OPERATOR : SUBSTITUTION;
        boolean mayClose = isCommand || text.startsWith(quote, name.start() - quote.length());
        return mayClose ? Suspect.SHELL_SYNTAX : OPERATOR;
    }

    private boolean startsLine() {
        int at = name.start() - 1;
        while (at >= 0 && text.charAt(at) == ' ') at--;
        return at < 0 || text.charAt(at) == '\n';
    }
}
