package dev.nodgate.policy.shell;

import static java.util.Objects.requireNonNull;

import dev.nodgate.policy.effects.Effects;
import dev.nodgate.policy.effects.PathPattern;
import dev.nodgate.policy.effects.Site;
import dev.nodgate.policy.effects.Trait;
import dev.nodgate.policy.effects.Use;
import dev.nodgate.policy.shell.syntax.Script;
import dev.nodgate.policy.shell.syntax.Statement;
import dev.nodgate.policy.shell.syntax.Unreadable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Follows a script's statements in order, tracking its directory, variables and branch. Every branch and loop body is
 * taken. Each statement gives what it would print, since that may become another's script or arguments.
 */
public final class ShellReader {
    private static final int MAX_VARIABLES = 200;

    private final Effects effects;
    private final Allowance allowance;
    private final Map<String, Statement> functions = new LinkedHashMap<>();
    private final Set<String> called = new HashSet<>();
    private final Set<String> downloads = new HashSet<>();
    private final Map<String, String> written = new HashMap<>();
    private Checkout checkout;

    private ShellReader(Effects effects, int length) {
        this.effects = effects;
        allowance = new Allowance(length);
        checkout = Checkout.of(effects.site().branch());
    }

    public static void read(String command, Effects effects) {
        new ShellReader(effects, command.length()).readWhole(command);
        // Some shells drop the carriage return and others keep it.
        if (command.contains("\r"))
            new ShellReader(effects, command.length())
                    .readWhole(command.replace("\r\n", "\n").stripTrailing());
    }

    private void readWhole(String command) {
        var scope = new Scope(effects.site().cwd());
        try {
            follow(Script.parse(command).body(), scope, Values.UNKNOWN);
            // Another program, or a later call, may run what this one only defines.
            for (String name : List.copyOf(functions.keySet())) {
                if (!called.contains(name)) follow(requireNonNull(functions.get(name)), scope.copy(), Values.UNKNOWN);
            }
        } catch (Unreadable e) {
            effects.markUnclear(String.valueOf(e.getMessage()));
        }
    }

    /** For text that a shell is given to run. */
    String script(String text, Scope scope, String input) {
        if (!Values.isKnown(text)) {
            effects.markUnclear("it runs a script that is not in its text");
            if (effects.traits().contains(Trait.DOWNLOAD)) effects.add(Trait.RUNS_DOWNLOAD);
        }
        // What is known of it may still hold something that is blocked.
        String readable = Values.plain(text).replace(Values.UNKNOWN, "${unknown}");
        return follow(Script.parse(allowance.spend(readable)).body(), scope, input);
    }

    String follow(Statement statement, Scope scope, String input) {
        if (scope.size() > MAX_VARIABLES) throw new Unreadable("it sets more than " + MAX_VARIABLES + " variables");
        allowance.spend(16 + 8L * scope.size());
        return allowance.step(() -> {
            var expander = new Expander(this, scope, input);
            if (statement instanceof Statement.Simple simple) return simple(simple, scope, expander, input);
            if (statement instanceof Statement.Sequence sequence) return sequence(sequence.statements(), scope, input);
            if (statement instanceof Statement.Chain chain) return chain(chain, scope, input);
            if (statement instanceof Statement.Subshell subshell) return follow(subshell.body(), scope.copy(), input);
            if (statement instanceof Statement.Redirected redirected) {
                return follow(redirected.body(), scope, redirect(redirected.redirects(), scope, input));
            }
            if (statement instanceof Statement.Pipeline pipeline) return pipeline(pipeline, scope, input);
            if (statement instanceof Statement.Choice choice) choice(choice, scope, input);
            else if (statement instanceof Statement.Loop loop) loop(loop, scope, input);
            else if (statement instanceof Statement.ForEach each)
                forEach(each, expander.fields(each.values()), scope, input);
            else if (statement instanceof Statement.Function function) define(function, scope);
            else ((Statement.Test) statement).words().forEach(expander::text);
            return Values.UNKNOWN;
        });
    }

    private void define(Statement.Function function, Scope scope) {
        Statement replaced = functions.put(function.name(), function.body());
        // Which of the two holds depends on which branches ran.
        if (replaced != null) follow(replaced, scope.copy(), Values.UNKNOWN);
    }

    private String sequence(List<Statement> statements, Scope scope, String input) {
        var output = new StringBuilder();
        for (Statement statement : statements) {
            String before = scope.cwd;
            output.append(allowance.spend(follow(statement, scope, input)));
            boolean checked = statement instanceof Statement.Chain chain
                    && !chain.rest().get(chain.rest().size() - 1).onSuccess();
            boolean mayHaveFailed =
                    !checked && !"".equals(scope.get(Scope.STOPS_ON_ERROR)) && !surelyExists(scope.cwd, before);
            if (mayHaveFailed && scope.cwdIfCdFailed == null) scope.cwdIfCdFailed = before;
        }
        return output.toString();
    }

    private boolean surelyExists(String directory, String visited) {
        Site site = effects.site();
        return Site.contains(directory, visited)
                || Site.contains(directory, site.cwd())
                || directory.equals("/tmp")
                || directory.equals(site.resolve("/", "~"));
    }

    private String chain(Statement.Chain chain, Scope scope, String input) {
        Checkout beforeLastCheckout = checkout;
        Scope beforeLast = scope.copy();
        String output = follow(chain.first(), scope, input);
        Scope afterFirst = scope.copy();
        for (Statement.Link link : chain.rest()) {
            if (link.onSuccess()) {
                beforeLast = scope.copy();
                beforeLastCheckout = checkout;
                output = allowance.spend(output + follow(link.statement(), scope, input));
            } else {
                Scope failed = beforeLast.copy();
                failed.mergeVariables(scope);
                Checkout onSuccess = checkout;
                checkout = beforeLastCheckout.or(checkout).on(beforeLastCheckout.current());
                follow(link.statement(), failed, input);
                checkout = failed.exited ? onSuccess : checkout.or(onSuccess);
                scope.merge(failed);
                output = Values.UNKNOWN;
            }
        }
        scope.forgetChangesSince(afterFirst);
        scope.exited = afterFirst.exited;
        return output;
    }

    private String pipeline(Statement.Pipeline pipeline, Scope scope, String input) {
        String piped = input;
        for (Statement stage : pipeline.stages()) piped = follow(stage, scope.copy(), piped);
        return piped;
    }

    private void choice(Statement.Choice choice, Scope scope, String input) {
        follow(choice.test(), scope, input);
        Scope start = scope.copy();
        // Nothing gets past the choice but through a branch.
        scope.exited = true;
        for (Statement body : choice.branches()) {
            Scope taken = start.copy();
            eitherWay(body, taken, input);
            scope.merge(taken);
        }
    }

    /** The second round sees whatever the first may have changed. */
    private void loop(Statement.Loop loop, Scope scope, String input) {
        for (int round = 0; round < 2; round++) {
            follow(loop.test(), scope, input);
            round(loop.body(), scope, input);
        }
    }

    private void round(Statement body, Scope scope, String input) {
        Scope inside = scope.copy();
        eitherWay(body, inside, input);
        inside.exited = false;
        scope.merge(inside);
    }

    private void forEach(Statement.ForEach each, List<String> values, Scope scope, String input) {
        for (String value : values) {
            scope.set(each.variable(), value);
            boolean isMany = PathPattern.hasWildcard(Values.asPattern(value));
            for (int round = 0; round < (isMany ? 2 : 1); round++) round(each.body(), scope, input);
        }
    }

    /** For a statement that may not run. */
    private void eitherWay(Statement statement, Scope scope, String input) {
        Checkout before = checkout;
        follow(statement, scope, input);
        checkout = checkout.or(before);
    }

    private String simple(Statement.Simple simple, Scope scope, Expander expander, String input) {
        List<String> words = expander.fields(simple.words());
        String redirected = redirect(simple.redirects(), scope, input);
        var environment = new HashMap<String, String>();
        for (Statement.Assignment assignment : simple.assignments()) {
            List<String> values =
                    assignment.values().stream().map(expander::text).toList();
            String value = assignment.plain() ? values.get(0) : Values.UNKNOWN;
            if (words.isEmpty()) scope.set(assignment.name(), value);
            else environment.put(assignment.name(), value);
        }
        if (words.isEmpty()) return simple.redirects().isEmpty() ? "" : Values.UNKNOWN;
        var call = new Invocation(this, words, scope, environment, redirected);
        Statement function = functions.get(words.get(0));
        if (function != null) callFunction(words, function, scope, redirected);
        // A definition may have been in a branch that did not run, so the program of that name is followed too.
        String output = Programs.run(call);
        noteOutput(simple.redirects(), call, expander);
        return function == null ? output : Values.UNKNOWN;
    }

    private void callFunction(List<String> words, Statement body, Scope scope, String input) {
        called.add(words.get(0));
        Scope caller = scope.copy();
        scope.setPositional(words.subList(1, words.size()));
        follow(body, scope, input);
        scope.restorePositional(caller);
        scope.mergeVariables(caller);
    }

    /** A later command may run the file that this one fills. */
    private void noteOutput(List<Statement.Redirect> redirects, Invocation call, Expander expander) {
        if (!call.downloads() && !Values.isKnown(call.output())) return;
        for (Statement.Redirect redirect : redirects) {
            if (!redirect.operator().startsWith(">") || redirect.operator().endsWith("&")) continue;
            call.fills(expander.text(redirect.target().get()), call.output());
        }
    }

    /** Returns what the statement then has as its input. */
    private String redirect(List<Statement.Redirect> redirects, Scope scope, String piped) {
        if (redirects.isEmpty()) return piped;
        var expander = new Expander(this, scope, piped);
        var shell = new Invocation(this, List.of(""), scope, Map.of(), piped);
        String input = piped;
        int inputs = 0;
        for (Statement.Redirect redirect : redirects) {
            String operator = redirect.operator();
            if (operator.startsWith("<")) inputs++;
            if (operator.startsWith("<<")) {
                input = expander.text(redirect.target().get());
                continue;
            }

            for (String file : expander.fields(List.of(redirect.target().get()))) {
                if (operator.startsWith("<")) input = shell.contentOf(file);
                boolean isDescriptor = operator.endsWith("&") && file.matches("\\d*-?");
                if (!isDescriptor) shell.touch(operator.contains(">") ? Use.WRITE : Use.READ, file);
            }
        }
        // They may be for different descriptors.
        return inputs > 1 ? Values.UNKNOWN : input;
    }

    Effects effects() {
        return effects;
    }

    Allowance allowance() {
        return allowance;
    }

    Set<String> downloads() {
        return downloads;
    }

    /** The text that this call has put in each file. */
    Map<String, String> written() {
        return written;
    }

    Checkout checkout() {
        return checkout;
    }

    void checkOut(Checkout next) {
        checkout = next;
    }
}
