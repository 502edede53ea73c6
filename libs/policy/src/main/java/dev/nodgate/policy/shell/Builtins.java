package dev.nodgate.policy.shell;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import dev.nodgate.policy.effects.Site;
import dev.nodgate.policy.shell.syntax.Unreadable;
import java.util.List;

/** Commands that change the shell's own state, or only print. */
final class Builtins {
    private Builtins() {}

    static void addTo(Programs.Registry programs) {
        programs.add("cd pushd chdir", Builtins::changeDirectory);
        programs.add("popd", Builtins::popDirectory);
        programs.add("exit", call -> call.scope.exited = true);
        programs.add(
                "true false : test sleep type wait man help tldr",
                call -> call.print(call.words.isEmpty() ? "" : Values.UNKNOWN));
        programs.add("read readarray mapfile unset getopts let", Builtins::forgetNamed);
        programs.add("export local declare typeset readonly", Builtins::declare);
        programs.add("set shift", call -> {
            ShellOptions options = ShellOptions.of(call);
            if (options.has("e")) call.scope.set(Scope.STOPS_ON_ERROR, options.isOn("e") ? "" : Values.UNKNOWN);
            if (call.program.equals("shift") || !options.operands().isEmpty())
                call.scope.restorePositional(call.scope.forChild());
        });
        programs.add("eval", call -> {
            String script = call.words.stream().dropWhile("--"::equals).collect(joining(" "));
            call.print(call.reader.script(script, call.scope, call.input));
        });
        programs.add("trap", call -> {
            Arguments arguments = Arguments.leading(call.words, "");
            if (arguments.operands().size() > 1)
                call.reader.script(arguments.operand(0), call.scope.copy(), call.input);
        });
        programs.add(
                "alias",
                call -> call.words.stream()
                        .filter(word -> word.contains("="))
                        .forEach(word -> call.launchShell(word.substring(word.indexOf('=') + 1) + " \"$@\"")));
        programs.add("echo", Builtins::echo);
        programs.add("printf", Builtins::printf);
        programs.add("pwd", call -> call.print(call.scope.cwd));
        programs.add(
                "date seq",
                call -> call.print(
                        String.join("", call.words).matches("(-u)?(\\+[-%_:YmdHMSsFTN]*|[\\d]*)")
                                ? Expander.SOME_NUMBER
                                : Values.UNKNOWN));
        programs.add("which", call -> call.print(call.arguments("").operand(0)));
        programs.add("basename", call -> {
            String name = Site.nameOf(call.arguments("").operand(0));
            String suffix = call.arguments("").operand(1);
            call.print(name.endsWith(suffix) ? name.substring(0, name.length() - suffix.length()) : name);
        });
        programs.add("dirname", call -> {
            String path = call.arguments("").operand(0);
            if (Values.isKnown(path))
                call.print(path.contains("/") ? path.substring(0, Math.max(1, path.lastIndexOf('/'))) : ".");
        });
        // What these print for eval only sets the environment up.
        programs.add("pyenv rbenv nodenv fnm brew", call -> {
            if (call.words.stream().anyMatch(word -> word.matches("init|env|shellenv"))) call.print("");
        });
    }

    private static void changeDirectory(Invocation call) {
        List<String> operands = call.arguments("").operands();
        String target = operands.isEmpty() ? requireNonNullElse(call.scope.get("HOME"), "~") : operands.get(0);
        if (target.equals("-")) target = call.scope.previousCwd;
        if (call.program.equals("pushd")) {
            if (operands.isEmpty() || target.startsWith("+")) target = Site.ANYWHERE;
            call.scope.set("DIRSTACK", call.scope.cwd);
        }
        moveTo(call, target);
    }

    /** Only the latest {@code pushd} is remembered. */
    private static void popDirectory(Invocation call) {
        moveTo(call, requireNonNullElse(call.scope.get("DIRSTACK"), Values.UNKNOWN));
        call.scope.set("DIRSTACK", Values.UNKNOWN);
    }

    private static void moveTo(Invocation call, String directory) {
        Scope moved = call.in(directory).scope;
        call.scope.previousCwd = call.scope.cwd;
        call.scope.cwd = moved.cwd;
        call.scope.cwdIfCdFailed = moved.cwd.equals(moved.cwdIfCdFailed) ? null : moved.cwdIfCdFailed;
        call.print("");
    }

    /** A name that is read from a list of paths keeps the list's pattern. */
    private static void forgetNamed(Invocation call) {
        List<String> names = call.arguments("-d -n -N -p -t -u").operands();
        boolean readsPath = call.program.equals("read") && names.size() == 1 && Readers.isPathList(call.input);
        if (!names.stream().allMatch(name -> name.matches("\\w+"))) call.scope.forgetVariables();
        else
            names.forEach(
                    name -> call.scope.set(name, readsPath ? call.input.replace('\n', Values.SPLIT) : Values.UNKNOWN));
    }

    /** Plain assignments are already made. One in quotes, or a reference, may set anything. */
    private static void declare(Invocation call) {
        Arguments arguments = call.arguments("");
        if (arguments.has("-n", "-l", "-u"))
            throw new Unreadable("it declares a variable that changes what is assigned to it");
        if (!arguments.operands().stream().allMatch(name -> name.matches("\\w+"))) call.scope.forgetVariables();
        else if (call.program.equals("export"))
            arguments.operands().forEach(name -> call.scope.set(Scope.EXPORTED + name, ""));
    }

    private static void echo(Invocation call) {
        int first = 0;
        while (first < call.words.size() && call.words.get(first).matches("-[neE]+")) first++;
        String text = String.join(" ", call.words.subList(first, call.words.size()));
        // Shells differ on escapes.
        if (!text.contains("\\"))
            call.print(text + (first > 0 && call.words.get(0).contains("n") ? "" : "\n"));
    }

    private static void printf(Invocation call) {
        Arguments arguments = Arguments.leading(call.words, "-v");
        arguments.value("-v").ifPresent(name -> call.scope.set(name, Values.UNKNOWN));
        String format = arguments.operand(0).replace("\\n", "\n");
        if (format.equals("%s\n")) call.print(String.join("\n", arguments.operandsFrom(1)) + "\n");
        else if (CharMatcher.anyOf("%\\").matchesNoneOf(format)) call.print(format);
    }
}
