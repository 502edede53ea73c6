package dev.nodgate.policy.shell;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.regex.Pattern;

/** Writes arguments as a POSIX shell would need them typed. */
public final class ShellWords {
    private static final Pattern PLAIN = Pattern.compile("[\\w@%+=:,./-]+");

    private ShellWords() {}

    public static String quote(String word) {
        return PLAIN.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
    }

    public static String join(List<String> words) {
        String line = words.stream().map(ShellWords::quote).collect(joining(" "));
        // Unquoted, a program named A=1 would read as an assignment.
        String program = words.get(0);
        return program.contains("=") && line.startsWith(program)
                ? "'" + program + "'" + line.substring(program.length())
                : line;
    }
}
