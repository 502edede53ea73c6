package dev.nodgate.policy.shell;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * The arguments of a shell or of {@code set}, which getopt would misread: {@code +} turns an option off, the last
 * mention holds, and a lone {@code -} ends the options.
 *
 * @param states whether each option that was given is on, by its letter or else its long name
 */
record ShellOptions(Map<String, Boolean> states, List<String> operands) {
    /** Bash takes these with one dash too. */
    private static final Pattern LONG =
            Pattern.compile("--.+|-(login|noediting|noprofile|norc|posix|verbose|rcfile|init-file|version|help)");

    static ShellOptions of(Invocation call) {
        boolean attachesNames = call.program.equals("zsh") || call.program.equals("ksh");
        var states = new HashMap<String, Boolean>();
        var operands = new ArrayList<String>();
        Iterator<String> rest = call.words.iterator();
        while (rest.hasNext()) {
            String word = rest.next();
            if (!word.startsWith("-") && !word.startsWith("+")) {
                operands.add(word);
                break;
            }
            if (word.equals("-") || word.equals("--")) break;
            if (LONG.matcher(word).matches()) {
                String name = word.substring(word.startsWith("--") ? 2 : 1);
                if (name.equals("rcfile") || name.equals("init-file")) Arguments.next(rest);
                else putNamed(states, name, true);
                continue;
            }
            boolean on = word.startsWith("-");
            for (int i = 1; i < word.length(); i++) {
                char letter = word.charAt(i);
                if (letter == 'o' && attachesNames && i + 1 < word.length()) {
                    putNamed(states, word.substring(i + 1), on);
                    break;
                }
                if (letter == 'o' || (letter == 'O' && !attachesNames)) putNamed(states, Arguments.next(rest), on);
                else states.put(String.valueOf(letter), on);
            }
        }
        rest.forEachRemaining(operands::add);
        return new ShellOptions(states, operands);
    }

    private static void putNamed(Map<String, Boolean> states, String name, boolean on) {
        if (name.equals("errexit")) states.put("e", on);
        else if (name.equals("noexec")) states.put("n", on);
        // Zsh has other spellings, such as "-o EXEC", and an unknown name may be any of them.
        else if (!Values.isKnown(name) || name.toLowerCase(Locale.ROOT).endsWith("exec")) states.put("n", false);
        else states.put(name, on);
    }

    /** With either sign. */
    boolean has(String option) {
        return states.containsKey(option);
    }

    boolean isOn(String option) {
        return states.getOrDefault(option, false);
    }

    /** An interactive shell may ignore {@code -n}. */
    boolean runsNothing() {
        return isOn("version") || isOn("help") || (isOn("n") && !isOn("i"));
    }
}
