package dev.nodgate.policy.mask;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds secrets by the name before them: {@code TOKEN=x}, {@code "password": "x"}, {@code --api-key x}. */
final class NamedSecrets {
    private static final List<String> HINTS =
            List.of("pass", "pw", "secret", "token", "key", "authorization", "credential", "cookie");
    private static final Pattern NAME = Pattern.compile(
            "(?<![\\w.-])(?:(--[\\w-]++) ++(?![-=])|([\\w.-]++)(?:\\\\?+[\"'])?+(=(?!=)| ++= ++|: *+| (?:is|to) ))");
    private static final Pattern BARE_IN_COMMAND = Pattern.compile("(?:[^\\s'\"`;|&<>()\\\\]|\\\\[^\\s'\"])++");
    private static final Pattern BARE_IN_TEXT = Pattern.compile("(?:[^\\s'\"`;&(]|[;&](?![\\w-]{1,64}+=|[\\s&]|$))++");
    private static final Pattern REFERENCE =
            Pattern.compile("\\$[({].*|\\$[A-Z_][A-Z0-9_]*|\\$[a-z_]+|[{\\[].*", Pattern.DOTALL);
    private static final Pattern PLAIN_WORD = Pattern.compile("[A-Za-z][a-z]*[.,:!?]?");
    private static final Pattern SCRIPT = Pattern.compile("\\$\\(|`|^\\s*[;|&]|(?:;|&&|\\|)\\s");
    private static final int MAX_QUOTED_LENGTH = 4096;

    private final String text;
    private final boolean isCommand;

    NamedSecrets(String text, boolean isCommand) {
        this.text = text;
        this.isCommand = isCommand;
    }

    void find(String lowerCase, List<Span> found) {
        if (!SecretShapes.hasAny(lowerCase, HINTS)) return;
        Matcher match = NAME.matcher(text);
        for (int from = 0; from < text.length() && match.find(from); ) {
            from = match.end();
            String name = requireNonNullElse(match.group(1), match.group(2));
            if (!SecretNames.holdsSecret(name, Integer.MAX_VALUE)) continue;
            Span value = valueAt(from, name, requireNonNullElse(match.group(3), " "));
            if (value == null) continue;
            // What looked like a quoted value may be code between two strings, with secrets of its own.
            if (value.start() == from) from = value.end();
            boolean isReference =
                    !isCommand && REFERENCE.matcher(value.in(text)).matches();
            if (!isReference && SecretNames.holdsSecret(name, value.end() - value.start())) found.add(value);
        }
    }

    private @Nullable Span valueAt(int start, String name, String separator) {
        for (String quote : List.of("\"", "'", "\\\"")) {
            if (text.startsWith(quote, start)) return quoted(start + quote.length(), quote, name);
        }
        Matcher bare =
                (isCommand ? BARE_IN_COMMAND : BARE_IN_TEXT).matcher(text).region(start, text.length());
        // Followed by a bracket it is a function's name, which is code.
        if (!bare.lookingAt() || (!isCommand && text.startsWith("(", bare.end()))) return null;
        boolean inSentence = separator.equals(" is ") || separator.equals(" to ");
        boolean isScheme = separator.startsWith(":") && name.equalsIgnoreCase("authorization");
        if ((inSentence || isScheme) && PLAIN_WORD.matcher(bare.group()).matches()) return null;
        return new Span(start, bare.end(), name);
    }

    /** Other text can hold a script too, such as a file's content. With no parse to go by, stop where one could start. */
    private Span withoutScript(Span value) {
        Matcher script = SCRIPT.matcher(text).region(value.start(), value.end());
        return !isCommand && script.find() ? value.clip(value.start(), script.start()) : value;
    }

    private @Nullable Span quoted(int start, String quote, String name) {
        int limit = Math.min(text.length(), start + MAX_QUOTED_LENGTH);
        for (int at = start; at < limit && text.charAt(at) != '\n'; at++) {
            if (text.startsWith(quote, at)) return withoutScript(new Span(start, at, name));
            if (text.charAt(at) == '\\' && quote.equals("\"")) at++;
        }
        return null;
    }
}
