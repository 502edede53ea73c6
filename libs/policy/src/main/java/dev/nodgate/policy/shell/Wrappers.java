package dev.nodgate.policy.shell;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import dev.nodgate.policy.effects.Use;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Programs that run the command in their arguments. */
final class Wrappers {
    private static final Pattern ASSIGNMENT = Pattern.compile("(?s)(\\w+)=(.*)");

    private Wrappers() {}

    static void addTo(Programs.Registry programs) {
        programs.add("nohup setsid chronic unbuffer busybox noglob nocorrect sshpass proxychains !", wrapper("-p", 0));
        programs.add("exec", wrapper("-a", 0));
        programs.add("ssh-agent", call -> {
            List<String> command = Arguments.leading(call.words, "-a -t").operands();
            call.print(command.isEmpty() ? "" : call.launch(command));
        });
        programs.add("tmux sg", call -> {
            call.words.stream().filter(word -> word.contains(" ")).forEach(call::launchShell);
            Programs.unknown(call);
        });
        programs.add("nice ionice stdbuf", wrapper("-n -c -i -o -e --adjustment --class", 0));
        programs.add("caffeinate", wrapper("-t -w", 0));
        programs.add("strace ltrace", wrapper("-e -o -p -s -u -E -P", 0));
        programs.add("timeout gtimeout", wrapper("-k -s --kill-after --signal", 1));
        programs.add("taskset chrt", wrapper("", 1));
        programs.add("npx bunx pnpx uvx xvfb-run", wrapper("-p --package --from --with --python", 0));
        programs.add(
                "uv poetry pipenv pipx pdm hatch conda",
                subcommand("run", "-n -p --name --with --python --project --group --extra"));
        programs.add("npm pnpm yarn bundle", subcommand("exec|dlx", "-p --package"));
        programs.add("time", call -> {
            Arguments arguments = Arguments.leading(call.words, "-f -o --format --output");
            call.touch(Use.WRITE, arguments.values("-o", "--output"));
            call.print(call.launch(arguments.operands(), call.scope, call.environment));
        });
        programs.add("command builtin", call -> {
            Arguments arguments = Arguments.leading(call.words, "");
            if (arguments.has("-v", "-V")) call.print(arguments.operand(0));
            else call.print(call.launch(arguments.operands(), call.scope, call.environment));
        });
        programs.add("env", Wrappers::env);
        programs.add("sudo doas", Wrappers::sudo);
        programs.add("xargs parallel", Wrappers::xargs);
        programs.add(
                "watch",
                call -> call.launchShell(String.join(
                        " ", Arguments.leading(call.words, "-n --interval").operands())));
        programs.add("su runuser script", call -> {
            Arguments arguments = call.arguments("-c -s -u --command --shell");
            if (arguments.has("-u")) call.launch(arguments.operands());
            else call.launchShell(arguments.value("-c", "--command").orElse(call.input));
        });
        programs.add("flock", call -> {
            List<String> rest = Arguments.leading(call.words, "-w -E --timeout").operandsFrom(1);
            if (rest.size() > 1 && rest.get(0).startsWith("-")) call.launchShell(rest.get(1));
            else call.launch(rest);
        });
    }

    private static Consumer<Invocation> wrapper(String valued, int ownOperands) {
        return call ->
                call.print(call.launch(Arguments.leading(call.words, valued).operandsFrom(ownOperands)));
    }

    private static Consumer<Invocation> subcommand(String name, String valued) {
        return call -> {
            Arguments own = Arguments.leading(call.words, valued);
            boolean runsItsTools = call.program.equals("yarn") || call.program.equals("pnpm");
            if (own.operand(0).matches(name))
                call.launch(Arguments.leading(own.operandsFrom(1), valued).operands());
            else if (runsItsTools && Formatters.isOne(own.operand(0))) call.launch(own.operands());
            else if (own.operand(0).startsWith("shell.")) call.print("");
            else Readers.mentions(call);
        };
    }

    private static void env(Invocation call) {
        Arguments arguments = Arguments.leading(
                call.words.stream().dropWhile("-"::equals).toList(), "-u -C -S -P --unset --chdir --split-string");
        Invocation moved = call.in(arguments.value("-C", "--chdir").orElse("."));
        Optional<String> line = arguments.value("-S", "--split-string");
        if (line.isPresent())
            moved.launchShell(
                    "env " + line.get() + " \"$@\"",
                    Lists.asList("env", arguments.operands().toArray(String[]::new)),
                    call.input);
        else call.print(withAssignments(moved, arguments.operands()));
    }

    private static void sudo(Invocation call) {
        Arguments arguments = Arguments.leading(
                call.words, "-u -g -h -p -C -D -R -r -t -T -U --user --group --host --prompt --chdir --role --type");
        Invocation moved = call.in(
                arguments.has("-i", "--login")
                        ? "~"
                        : arguments.value("-D", "--chdir").orElse("."));
        if (arguments.has("-e", "--edit")) call.touch(Use.WRITE, arguments.operands());
        else if (arguments.operands().isEmpty() && arguments.has("-s", "-i", "--shell", "--login"))
            moved.launchShell(call.input);
        else call.print(withAssignments(moved, arguments.operands()));
    }

    private static String withAssignments(Invocation call, List<String> words) {
        var environment = new HashMap<>(call.environment);
        int first = 0;
        for (; first < words.size(); first++) {
            Matcher assignment = ASSIGNMENT.matcher(words.get(first));
            if (!assignment.matches()) break;
            environment.put(assignment.group(1), assignment.group(2));
        }
        return call.launch(words.subList(first, words.size()), call.scope, environment);
    }

    private static void xargs(Invocation call) {
        Arguments arguments = Arguments.leading(
                call.words,
                "-a -d -E -I -J -j -L -n -P -s -i? -l? -e? --arg-file --delimiter --max-args --max-procs --jobs");
        boolean isParallel = call.program.equals("parallel");
        boolean itemsKnown = !isParallel
                && !arguments.has("-a", "-d", "--arg-file", "--delimiter")
                && CharMatcher.anyOf("'\"\\").matchesNoneOf(call.input);
        String items = itemsKnown ? call.input : Values.UNKNOWN;
        Optional<String> marker =
                arguments.value("-I", "-J", "-i", "--replace").map(given -> given.isEmpty() ? "{}" : given);
        if (isParallel) {
            String line = String.join(
                    " ",
                    arguments.operands().stream()
                            .takeWhile(word -> !word.startsWith(":::"))
                            .toList());
            call.launchShell(line.contains("{") ? line.replaceAll("\\{[^}]{0,8}}", "\\$item") : line + " $item");
        } else if (marker.isPresent()) {
            items.lines()
                    .forEach(item -> call.launch(replaced(call, arguments.operands(), marker.get(), item.strip())));
        } else if (!arguments.operands().isEmpty()) {
            var line = new ArrayList<>(arguments.operands());
            Splitter.on(CharMatcher.whitespace())
                    .omitEmptyStrings()
                    .split(items)
                    .forEach(line::add);
            call.print(call.launch(line));
        }
    }

    static List<String> replaced(Invocation call, List<String> words, String marker, String item) {
        // Charged first, since the result may be far longer than either.
        for (String word : words)
            call.reader
                    .allowance()
                    .spend(16 + (long) word.length() / marker.length() * (word.contains(marker) ? item.length() : 0));
        return words.stream().map(word -> word.replace(marker, item)).toList();
    }
}
