package dev.nodgate.policy.shell;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.nodgate.policy.effects.PathPattern;
import dev.nodgate.policy.shell.syntax.Unreadable;
import dev.nodgate.policy.shell.syntax.Word;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Expands words as far as the text allows, and follows the commands inside them. */
final class Expander {
    /** Unknown, but never more than one name in a path. */
    static final String SOME_NUMBER = "0*";

    private static final Pattern RANGE =
            Pattern.compile("(-?\\d{1,6}|[A-Za-z])\\.\\.(-?\\d{1,6}|[A-Za-z])(\\.\\.-?\\d+)?");

    private final ShellReader reader;
    private final Scope scope;
    private final String input;

    Expander(ShellReader reader, Scope scope, String input) {
        this.reader = reader;
        this.scope = scope;
        this.input = input;
    }

    List<String> fields(List<Word> words) {
        var fields = new ArrayList<String>();
        for (Word word : words) {
            int before = fields.size();
            expandBraces(expand(word, true), 0, fields);
            if (fields.size() == before && word.hasQuotes() && !isOnlyPositionals(word)) fields.add("");
        }
        return fields;
    }

    /** As in an assignment, where nothing splits. */
    String text(Word word) {
        return expand(word, false);
    }

    private static boolean isOnlyPositionals(Word word) {
        return word.parts().stream()
                .anyMatch(part -> part instanceof Word.Variable variable
                        && variable.name().equals("@"));
    }

    private String expand(Word word, boolean splits) {
        var out = new StringBuilder();
        for (Word.Part part : word.parts()) {
            String value;
            if (part instanceof Word.Text text) {
                value = literal(text, out.isEmpty(), splits);
            } else if (part instanceof Word.Variable variable) {
                value = split(valueOf(variable), splits && !variable.quoted());
            } else if (part instanceof Word.Substitution substitution) {
                String output = reader.follow(substitution.body(), scope.copy(), input);
                value = split(CharMatcher.is('\n').trimTrailingFrom(output), splits && !substitution.quoted());
            } else if (part instanceof Word.Pipe pipe) {
                reader.follow(pipe.body(), scope.copy(), Values.UNKNOWN);
                value = "/dev/fd/63";
            } else {
                text(((Word.Arithmetic) part).expression());
                value = SOME_NUMBER;
            }
            out.append(reader.allowance().spend(value));
        }
        return out.toString();
    }

    private String literal(Word.Text text, boolean startsWord, boolean splits) {
        String value = text.value();
        if (Values.MARKS.matchesAnyOf(value)) throw new Unreadable("it holds a Unicode noncharacter");
        if (text.quoted()) return value;
        if (startsWord && value.startsWith("~")) {
            int slash = (value + "/").indexOf('/');
            value = (slash == 1 ? lookUp("HOME") : Values.UNKNOWN) + value.substring(slash);
        }
        if (!splits) return value;
        return value.replace('{', Values.OPEN_BRACE)
                .replace(',', Values.COMMA)
                .replace('}', Values.CLOSE_BRACE)
                .replace('[', Values.OPEN_BRACKET);
    }

    private String split(String value, boolean splits) {
        if (!splits) return value;
        String separators = requireNonNullElse(scope.get("IFS"), " \t\n");
        if (!Values.isKnown(separators) || separators.length() > 8) return Values.UNKNOWN;
        return CharMatcher.anyOf(separators).replaceFrom(value, Values.SPLIT).replace('[', Values.OPEN_BRACKET);
    }

    private String valueOf(Word.Variable variable) {
        String value = lookUp(variable.name());
        String operation = text(variable.operation());
        if (operation.isEmpty()) return value;
        if (!Values.isKnown(value) || value.isEmpty()) {
            if (operation.startsWith("=") || operation.startsWith(":=")) scope.set(variable.name(), Values.UNKNOWN);
            return Values.UNKNOWN;
        }
        if (operation.matches("(?s):?[-=?].*")) return value;
        if (operation.equals("%.*") && PathPattern.looksLikeAFile(value))
            return value.substring(0, value.lastIndexOf('.'));
        String suffix = CharMatcher.is('%').trimLeadingFrom(operation);
        boolean stripsLiteral = operation.startsWith("%") && !PathPattern.hasWildcard(suffix) && value.endsWith(suffix);
        return stripsLiteral ? value.substring(0, value.length() - suffix.length()) : Values.UNKNOWN;
    }

    private String lookUp(String name) {
        String assigned = scope.get(name);
        if (assigned != null) return assigned;
        return switch (name) {
            case "HOME" -> "~";
            case "PWD" -> scope.cwd;
            case "OLDPWD" -> scope.previousCwd;
            case "TMPDIR" -> "/tmp";
            case "$", "!", "?", "#", "RANDOM" -> SOME_NUMBER;
            default -> Values.UNKNOWN;
        };
    }

    /** Expands the first pair of braces that closes, which is an innermost one, and then the rest. */
    private void expandBraces(String word, int from, List<String> fields) {
        int close = word.indexOf(Values.CLOSE_BRACE, from);
        if (close < 0) {
            Splitter.on(Values.SPLIT)
                    .omitEmptyStrings()
                    .split(Values.withoutBraces(word))
                    .forEach(fields::add);
            return;
        }
        int open = word.lastIndexOf(Values.OPEN_BRACE, close);
        List<String> choices = open < 0 ? List.of("}") : choices(word.substring(open + 1, close));
        String head = word.substring(0, open < 0 ? close : open);
        for (String choice : choices) {
            reader.allowance().step(() -> {
                expandBraces(
                        reader.allowance().spend(head + choice + word.substring(close + 1)), head.length(), fields);
                return "";
            });
        }
    }

    private static List<String> choices(String inside) {
        if (inside.indexOf(Values.COMMA) >= 0) return Splitter.on(Values.COMMA).splitToList(inside);
        if (!RANGE.matcher(inside).matches()) return List.of("{" + inside + "}");
        return List.of(Character.isLetter(inside.charAt(0)) ? Values.UNKNOWN : SOME_NUMBER);
    }
}
