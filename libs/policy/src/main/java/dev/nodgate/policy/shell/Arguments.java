package dev.nodgate.policy.shell;

import com.google.common.base.CharMatcher;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** A program's arguments, sorted into options and operands as getopt would. */
record Arguments(
        String spec, ListMultimap<String, String> options, List<String> operands, OptionalInt operandsBeforeDashes) {
    /** Starts the list of a program that does not let long options be shortened. */
    static final String FULL_NAMES = "full-names ";

    /**
     * Options may come anywhere. {@code valued} lists those that take a value, such as {@code "-o --output"}; one
     * that ends in {@code ?} takes it only when it is attached. One that ends in {@code !} takes none, and must be
     * listed if it would otherwise pass for a shortened one, as {@code --head} would for {@code --header}.
     */
    static Arguments of(List<String> words, String valued) {
        return parse(words, valued, false);
    }

    /** Options end at the first operand, as for a program that runs another. */
    static Arguments leading(List<String> words, String valued) {
        return parse(words, valued, true);
    }

    private static Arguments parse(List<String> words, String valued, boolean stopsAtOperand) {
        String spec = " " + valued + " ";
        ListMultimap<String, String> options = ArrayListMultimap.create();
        var operands = new ArrayList<String>();
        OptionalInt beforeDashes = OptionalInt.empty();
        for (Iterator<String> rest = words.iterator(); rest.hasNext(); ) {
            String word = rest.next();
            if (word.equals("--")) {
                beforeDashes = OptionalInt.of(operands.size());
                rest.forEachRemaining(operands::add);
            } else if (word.startsWith("--")) {
                int equals = word.indexOf('=');
                String name = inFull(equals > 0 ? word.substring(0, equals) : word, spec);
                if (equals > 0) options.put(name, word.substring(equals + 1));
                else options.put(name, spec.contains(" " + name + " ") ? next(rest) : "");
            } else if (word.startsWith("-") && word.length() > 1) {
                readCluster(word, spec, rest, options);
            } else {
                operands.add(word);
                if (stopsAtOperand) rest.forEachRemaining(operands::add);
            }
        }
        return new Arguments(spec, options, operands, beforeDashes);
    }

    /** A program refuses a name that fits several of its options, so the first that fits will do. */
    private static String inFull(String given, String spec) {
        int start = mayBeShortened(given, spec) ? spec.indexOf(" " + given) + 1 : 0;
        return start == 0
                ? given
                : spec.substring(start, CharMatcher.anyOf(" !").indexIn(spec, start));
    }

    private static boolean mayBeShortened(String given, String spec) {
        return given.length() > 2
                && !given.contains(" ")
                && !spec.startsWith(FULL_NAMES, 1)
                && !spec.contains(" " + given + " ")
                && !spec.contains(" " + given + "! ");
    }

    private static void readCluster(
            String word, String spec, Iterator<String> rest, ListMultimap<String, String> options) {
        for (int i = 1; i < word.length(); i++) {
            String option = "-" + word.charAt(i);
            boolean needsValue = spec.contains(" " + option + " ");
            if (needsValue || spec.contains(" " + option + "? ")) {
                options.put(option, needsValue && i + 1 == word.length() ? next(rest) : word.substring(i + 1));
                return;
            }
            if (!options.containsKey(option)) options.put(option, "");
        }
    }

    /** Empty if there is none. */
    static String next(Iterator<String> words) {
        return words.hasNext() ? words.next() : "";
    }

    boolean has(String... names) {
        return !values(names).isEmpty();
    }

    /** A long option may have been shortened. */
    List<String> values(String... names) {
        var values = new ArrayList<String>();
        for (String given : options.keySet()) {
            for (String name : names) {
                if (name.equals(given) || (name.startsWith(given) && mayBeShortened(given, spec)))
                    values.addAll(options.get(given));
            }
        }
        return values;
    }

    Optional<String> value(String... names) {
        return values(names).stream().reduce((earlier, later) -> later);
    }

    /** Empty if there are too few. */
    String operand(int index) {
        return index < operands.size() ? operands.get(index) : "";
    }

    List<String> operandsFrom(int index) {
        return operands.subList(Math.min(index, operands.size()), operands.size());
    }
}
