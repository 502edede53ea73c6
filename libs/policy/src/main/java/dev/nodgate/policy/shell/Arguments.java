package dev.nodgate.policy.shell;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** A program's arguments, sorted into options and operands as getopt would. */
record Arguments(ListMultimap<String, String> options, List<String> operands, OptionalInt operandsBeforeDashes) {
    /**
     * Options may come anywhere. {@code valued} lists those that take a value, such as {@code "-o --output"}; one
     * that ends in {@code ?} takes it only when it is attached.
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
                if (equals > 0) options.put(word.substring(0, equals), word.substring(equals + 1));
                else options.put(word, spec.contains(" " + word + " ") ? next(rest) : "");
            } else if (word.startsWith("-") && word.length() > 1) {
                readCluster(word, spec, rest, options);
            } else {
                operands.add(word);
                if (stopsAtOperand) rest.forEachRemaining(operands::add);
            }
        }
        return new Arguments(options, operands, beforeDashes);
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
                if (name.equals(given) || (given.length() > 3 && name.startsWith(given)))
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
