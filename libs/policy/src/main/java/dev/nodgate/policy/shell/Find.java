package dev.nodgate.policy.shell;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Iterables;
import dev.nodgate.policy.effects.Site;
import dev.nodgate.policy.effects.Use;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Follows {@code find}. What it finds is known as patterns, from its roots and its {@code -name} tests. */
final class Find {
    private final Invocation call;
    private final List<String> roots;
    private final List<String> finishedNames = new ArrayList<>();
    private final String below;
    private @Nullable String name;

    private Find(Invocation call, List<String> roots) {
        this.call = call;
        this.roots = roots.isEmpty() ? List.of(".") : roots;
        int limit = call.words.indexOf("-maxdepth");
        below = limit >= 0 && call.words.indexOf("1") == limit + 1 ? "/" : "/**/";
    }

    static void follow(Invocation call) {
        List<String> words =
                call.words.stream().dropWhile(word -> word.matches("-[HLPE]")).toList();
        List<String> roots =
                words.stream().takeWhile(word -> !word.matches("(?s)[-(!].*")).toList();
        call.touch(Use.REFER, roots);
        new Find(call, roots).evaluate(words.subList(roots.size(), words.size()).iterator());
    }

    private void evaluate(Iterator<String> expression) {
        boolean negated = false;
        boolean pruned = false;
        boolean listsPaths = true;
        while (expression.hasNext()) {
            String word = expression.next();
            switch (word) {
                // Which tests a negation covers is not worked out, so none after it narrows anything.
                case "!", "-not" -> negated = true;
                case "-name", "-iname" -> {
                    String given = Arguments.next(expression);
                    if (!negated && name == null) name = given.replace('[', Values.OPEN_BRACKET);
                }
                case "-prune" -> pruned = true;
                case "-o", "-or", "," -> {
                    if (!pruned) finishedNames.add(requireNonNullElse(name, "*"));
                    name = null;
                    pruned = false;
                }
                case "-delete" -> call.touch(Use.DELETE, found());
                case "-fprint", "-fprint0", "-fprintf", "-fls" -> call.touch(Use.WRITE, Arguments.next(expression));
                case "-printf", "-ls" -> listsPaths = false;
                case "-exec", "-ok", "-execdir", "-okdir" -> {
                    execute(expression, word.endsWith("dir") ? call.in(Site.ANYWHERE) : call);
                    listsPaths = false;
                }
                default -> {}
            }
        }
        if (listsPaths) call.print(String.join("\n", found()));
    }

    private void execute(Iterator<String> expression, Invocation where) {
        var line = new ArrayList<String>();
        while (expression.hasNext()) {
            String word = expression.next();
            if (word.equals(";") || (word.equals("+") && line.contains("{}"))) break;
            line.add(word);
        }
        for (String path : found()) where.launch(Wrappers.replaced(call, line, "{}", path));
    }

    private List<String> found() {
        var paths = new ArrayList<String>();
        for (String root : roots) {
            for (String each : Iterables.concat(finishedNames, List.of(requireNonNullElse(name, "*")))) {
                paths.add(call.reader.allowance().spend(call.resolve(root + below + each)));
            }
        }
        return paths;
    }
}
