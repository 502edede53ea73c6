package dev.nodgate.policy.shell.syntax;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Parses statements, by recursive descent. */
final class StatementParser {
    private static final List<String> CLOSERS = List.of("then", "elif", "else", "fi", "do", "done", "esac", "}");
    private static final Pattern REDIRECT =
            Pattern.compile("(?:\\d{1,9}+|\\{\\w{1,64}+})?+(<<<|<<-|<<|<>|<&|>>|>&|>\\||[<>](?!\\())|(&>>?)");
    private static final Pattern ASSIGNMENT = Pattern.compile("([A-Za-z_]\\w*+)((?:\\[[\\w$@*+-]*+])?+\\+?+)=");
    private static final Pattern EMPTY_PARENTHESES = Pattern.compile("\\([ \\t]*+\\)");
    private static final Pattern ARM_END = Pattern.compile(";;&|;;|;&");
    private static final Set<String> DECLARATIONS = Set.of("export", "local", "declare", "typeset", "readonly");

    private final Source in;
    private final WordParser words;
    private final List<HereDocument> announced = new ArrayList<>();
    private boolean inSubstitution;

    StatementParser(Source in) {
        this.in = in;
        words = new WordParser(in);
    }

    Statement whole() {
        Statement all = sequence();
        in.require(in.peek() == Source.END);
        return all;
    }

    /** From inside {@code $(} to just past its end. */
    Statement substitution() {
        inSubstitution = true;
        Statement body = sequence();
        in.require(announced.isEmpty() && in.take(")"));
        return body;
    }

    private Statement sequence() {
        return in.nested(() -> {
            var statements = new ArrayList<Statement>();
            for (skipLines(); !seesCloser(); skipLines()) {
                Statement statement = chain();
                in.skipBlanks();
                if (in.take("&")) statement = new Statement.Subshell(statement);
                else if (!seesCloser()) in.require(in.take(";") || in.peek() == '\n');
                statements.add(statement);
            }
            return statements.size() == 1 ? statements.get(0) : new Statement.Sequence(statements);
        });
    }

    private boolean seesCloser() {
        if (in.peek() == Source.END || in.peek() == ')' || in.sees(";;") || in.sees(";&")) return true;
        return CLOSERS.stream().anyMatch(in::seesKeyword);
    }

    private void skipLines() {
        for (in.skipBlanks(); in.take("\n"); in.skipBlanks()) {
            announced.forEach(document -> document.read(in, inSubstitution));
            announced.clear();
        }
    }

    private Statement chain() {
        Statement first = pipeline();
        var rest = new ArrayList<Statement.Link>();
        while (true) {
            boolean onSuccess = in.take("&&");
            if (!onSuccess && !in.take("||")) return rest.isEmpty() ? first : new Statement.Chain(first, rest);
            skipLines();
            rest.add(new Statement.Link(onSuccess, pipeline()));
        }
    }

    private Statement pipeline() {
        while (in.takeKeyword("!") || takeTime()) in.skipBlanks();
        var stages = new ArrayList<>(List.of(command()));
        while (!in.sees("||") && (in.take("|&") || in.take("|"))) {
            skipLines();
            stages.add(command());
        }
        return stages.size() == 1 ? stages.get(0) : new Statement.Pipeline(stages);
    }

    /** With options, it is left to be read as the program of that name. */
    private boolean takeTime() {
        int start = in.at;
        if (!in.takeKeyword("time")) return false;
        in.skipBlanks();
        if (!in.sees("-")) return true;
        in.at = start;
        return false;
    }

    private Statement command() {
        Statement body = compound();
        if (body == null) return simple();
        var redirects = new ArrayList<Statement.Redirect>();
        while (takeRedirect(redirects)) in.skipBlanks();
        return redirects.isEmpty() ? body : new Statement.Redirected(body, redirects);
    }

    private @Nullable Statement compound() {
        if (in.takeKeyword("{")) return until("}");
        if (in.sees("((") && in.closesDoubly(in.at + 2) && in.take("(("))
            return new Statement.Test(List.of(words.arithmetic()));
        if (in.take("(")) {
            Statement body = sequence();
            in.require(in.take(")"));
            return new Statement.Subshell(body);
        }
        if (in.takeKeyword("if")) return conditional();
        if (in.takeKeyword("while") || in.takeKeyword("until")) return new Statement.Loop(until("do"), until("done"));
        if (in.takeKeyword("for") || in.takeKeyword("select")) return forLoop();
        if (in.takeKeyword("case")) return cases();
        if (in.takeKeyword("[[")) return test();
        if (in.takeKeyword("function")) return function(words.word());
        in.require(!seesCloser() && !in.seesKeyword("coproc"));
        return null;
    }

    private Statement until(String keyword) {
        Statement body = sequence();
        in.require(in.takeKeyword(keyword));
        return body;
    }

    private Statement conditional() {
        Statement test = until("then");
        Statement then = sequence();
        if (in.takeKeyword("elif")) return new Statement.Choice(test, List.of(then, in.nested(this::conditional)));
        if (in.takeKeyword("else")) return new Statement.Choice(test, List.of(then, until("fi")));
        in.require(in.takeKeyword("fi"));
        return new Statement.Choice(test, List.of(then, Statement.NOTHING));
    }

    private Statement forLoop() {
        in.skipBlanks();
        if (in.take("((")) return new Statement.Loop(new Statement.Test(List.of(words.arithmetic())), loopBody());
        String variable = words.word().literal().orElseThrow(in::error);
        skipLines();
        var values = new ArrayList<Word>();
        if (!in.takeKeyword("in")) values.add(new Word(List.of(new Word.Variable("@", Word.EMPTY, true))));
        for (in.skipBlanks(); words.seesWord() && !in.seesKeyword("do"); in.skipBlanks()) values.add(words.word());
        return new Statement.ForEach(variable, values, loopBody());
    }

    private Statement loopBody() {
        in.skipBlanks();
        in.take(";");
        skipLines();
        in.require(in.takeKeyword("do"));
        return until("done");
    }

    private Statement cases() {
        var tested = new ArrayList<>(List.of(words.word()));
        var branches = new ArrayList<>(List.of(Statement.NOTHING));
        skipLines();
        in.require(in.takeKeyword("in"));
        for (skipLines(); !in.takeKeyword("esac"); skipLines()) {
            in.take("(");
            do {
                tested.add(words.word());
                in.skipBlanks();
            } while (in.take("|"));
            in.require(in.take(")"));
            branches.add(sequence());
            // An arm that falls through would run with what the one before it set.
            Matcher end = in.take(ARM_END);
            in.require(end == null ? in.seesKeyword("esac") : end.group().equals(";;"));
        }
        return new Statement.Choice(new Statement.Test(tested), branches);
    }

    private Statement test() {
        var tested = new ArrayList<Word>();
        for (skipLines(); !in.takeKeyword("]]"); skipLines()) {
            if (words.seesWord()) tested.add(words.word());
            else in.require(in.next() != ';');
        }
        return new Statement.Test(tested);
    }

    private Statement function(Word name) {
        in.skipBlanks();
        in.take(EMPTY_PARENTHESES);
        skipLines();
        return new Statement.Function(name.literal().orElseThrow(in::error), in.nested(this::command));
    }

    private Statement simple() {
        var assignments = new ArrayList<Statement.Assignment>();
        var arguments = new ArrayList<Word>();
        var redirects = new ArrayList<Statement.Redirect>();
        boolean declares = false;
        while (true) {
            if (takeRedirect(redirects)) continue;
            if (!words.seesWord()) break;
            Matcher assignment = arguments.isEmpty() || declares ? in.take(ASSIGNMENT) : null;
            if (assignment != null) {
                assignments.add(assignment(assignment));
            } else {
                arguments.add(words.word());
                if (arguments.size() == 1)
                    declares = arguments
                            .get(0)
                            .literal()
                            .filter(DECLARATIONS::contains)
                            .isPresent();
            }
        }
        if (in.peek() == '(' && arguments.size() == 1) {
            in.require(assignments.isEmpty() && redirects.isEmpty() && in.take(EMPTY_PARENTHESES) != null);
            return function(arguments.get(0));
        }
        in.require(!assignments.isEmpty() || !arguments.isEmpty() || !redirects.isEmpty());
        if (!declares) return new Statement.Simple(assignments, arguments, redirects);
        // What a declaration assigns stays, unlike what is assigned before a command.
        assignments.forEach(assignment -> arguments.add(Word.quoted(assignment.name())));
        return new Statement.Sequence(List.of(
                new Statement.Simple(assignments, List.of(), List.of()),
                new Statement.Simple(List.of(), arguments, redirects)));
    }

    private Statement.Assignment assignment(Matcher start) {
        if (!in.take("(")) {
            return new Statement.Assignment(start.group(1), start.group(2).isEmpty(), List.of(words.attached()));
        }
        var items = new ArrayList<Word>();
        for (skipLines(); !in.take(")"); skipLines()) items.add(words.word());
        return new Statement.Assignment(start.group(1), false, items);
    }

    private boolean takeRedirect(List<Statement.Redirect> redirects) {
        in.skipBlanks();
        if (Character.isLetter(in.peek())) return false;
        Matcher match = in.take(REDIRECT);
        if (match == null) return false;
        String operator = requireNonNullElse(match.group(1), match.group());
        Word target = words.word();
        if (operator.equals("<<") || operator.equals("<<-")) {
            var document = new HereDocument(target, operator.endsWith("-"));
            announced.add(document);
            redirects.add(new Statement.Redirect("<<", document));
        } else {
            redirects.add(new Statement.Redirect(operator, () -> target));
        }
        return true;
    }
}
