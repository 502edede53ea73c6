package dev.nodgate.policy.mask;

import dev.nodgate.policy.shell.syntax.Script;
import dev.nodgate.policy.shell.syntax.Unreadable;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Decides how much of each suspect in a command to mask, so that a mask never hides code: all of it where the shell
 * takes it as one quoted literal, else only its inert part, and none where the command may go on to run it.
 */
final class ShellLiterals {
    private static final Pattern USE =
            Pattern.compile("(?<program>(?:^|[;&|(`\\n])[ \\t]{0,64}+\"?+)?\\$\\{?+(?<variable>\\w++)");
    private static final Pattern LIKE_CODE = Pattern.compile("(?s)[a-z]{1,10}|[./~].*|.*[\\s;|&`].*");
    private static final Pattern EXPANSION = Pattern.compile("`|\\$[\\w({]");

    private final String command;

    /** Each quoted string, without its quotes. */
    private final Set<Span> literals = new HashSet<>();

    private final Set<Integer> closingQuotes = new HashSet<>();
    private final Set<String> used = new HashSet<>();
    private final Set<String> usedAsProgram = new HashSet<>();

    ShellLiterals(String command) {
        this.command = command;
        for (Matcher use = USE.matcher(command); use.find(); ) {
            used.add(use.group("variable"));
            if (use.group("program") != null) usedAsProgram.add(use.group("variable"));
        }
        parse();
    }

    Span maskable(Suspect suspect) {
        Span whole = suspect.whole();
        String variable = suspect.variable();
        boolean mayRun = usedAsProgram.contains(variable)
                || (used.contains(variable)
                        && LIKE_CODE.matcher(whole.in(command)).matches());
        boolean followsAString = variable != null && closingQuotes.contains(whole.start() - 1);
        if (mayRun || followsAString) return new Span(whole.start(), whole.start());
        if (!literals.contains(whole)) return suspect.inert();
        return command.charAt(whole.start() - 1) == '"' ? whole.before(EXPANSION, command) : whole;
    }

    private void parse() {
        try {
            for (Script.Quoted string : Script.parse(command).strings()) {
                literals.add(new Span(string.start(), string.end()));
                closingQuotes.add(string.end());
            }
        } catch (Unreadable e) {
            // With no literals known, only inert parts are masked.
        }
    }
}
