package dev.nodgate.policy.shell.syntax;

import java.util.List;
import java.util.function.Supplier;

/** A piece of a script. */
public sealed interface Statement {
    Statement NOTHING = new Sequence(List.of());

    record Sequence(List<Statement> statements) implements Statement {}

    /** Statements joined by {@code &&} and {@code ||}. */
    record Chain(Statement first, List<Link> rest) implements Statement {}

    record Link(boolean onSuccess, Statement statement) {}

    record Pipeline(List<Statement> stages) implements Statement {}

    /** Runs in a process of its own, in parentheses or in the background. */
    record Subshell(Statement body) implements Statement {}

    record Simple(List<Assignment> assignments, List<Word> words, List<Redirect> redirects) implements Statement {}

    /** An array's value is its items. One that is not {@code plain} appends, or sets an element. */
    record Assignment(String name, boolean plain, List<Word> values) {}

    record Redirected(Statement body, List<Redirect> redirects) implements Statement {}

    /** The target is supplied late, because a here-document's text comes only after the end of its line. */
    record Redirect(String operator, Supplier<Word> target) {}

    /** An {@code if} or a {@code case}: after the test, one branch runs. */
    record Choice(Statement test, List<Statement> branches) implements Statement {}

    record Loop(Statement test, Statement body) implements Statement {}

    record ForEach(String variable, List<Word> values, Statement body) implements Statement {}

    record Function(String name, Statement body) implements Statement {}

    /** Words that are expanded and not run, as in {@code [[ ]]}. */
    record Test(List<Word> words) implements Statement {}
}
