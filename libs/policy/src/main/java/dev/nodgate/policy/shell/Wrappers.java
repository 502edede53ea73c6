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
    private static final String XARGS_VALUED = "-a -d -E -I -J -L -n -P -R -s -S -i? -l? -e? "
            + "--arg-file --delimiter --max-args --max-chars --max-procs --process-slot-var";
    private static final String PARALLEL_VALUED = "-a -C -d -E -I -j -J -L -n -N -P -s -S -i? -l? -e? "
            + "--arg-file --colsep --delay --delimiter --env --halt --joblog --jobs --max-args --max-chars --max-procs "
            + "--results --retries --sshlogin --tag! --tagstring --timeout --tmpdir";

    private Wrappers() {}

    static void addTo(Programs.Registry programs) {
        programs.add("nohup setsid chronic unbuffer busybox noglob nocorrect !", wrapper("", 0));
        programs.add("sshpass", wrapper("-p -f -d -P", 0));
        programs.add("proxychains", wrapper("-f", 0));
        programs.add("exec", wrapper("-a", 0));
        programs.add("ssh-agent", call -> {
            List<String> command =
                    Arguments.leading(call.words, "-a -t -E -O -P").operands();
            call.print(command.isEmpty() ? "" : call.launch(command));
        });
        programs.add("tmux sg", call -> {
            call.words.stream().filter(word -> word.contains(" ")).forEach(call::launchShell);
            Programs.unknown(call);
        });
        programs.add("nice", wrapper("-n --adjustment", 0));
        programs.add("ionice", wrapper("-c -n --class --classdata", 0));
        programs.add("stdbuf", wrapper("-i -o -e --input --output --error", 0));
        programs.add("caffeinate", wrapper("-t -w", 0));
        programs.add(
                "strace",
                wrapper(
                        "-a -b -e -E -I -o -O -p -P -s -S -u -U -X --attach --columns --env --output "
                                + "--signal --status --string-limit --trace --trace-path --user",
                        0));
        programs.add(
                "ltrace", wrapper("-a -A -D -e -F -l -n -o -p -s -u -w -x --align --indent --library --output", 0));
        programs.add("timeout gtimeout", wrapper("-k -s --kill-after --signal", 1));
        programs.add("taskset", wrapper("", 1));
        programs.add("chrt", wrapper("-T -P -D --sched-runtime --sched-period --sched-deadline", 1));
        programs.add(
                "xvfb-run",
                wrapper(
                        "-e -f -n -p -s -w --error-file --auth-file --server-num --xauth-protocol --server-args --wait",
                        0));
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
                        " ",
                        Arguments.leading(call.words, "-n -q --interval --equexit")
                                .operands())));
        programs.add(
                "script",
                call -> call.launchShell(call.arguments("-c -B -E -I -m -o -O -T -t? --command")
                        .value("-c", "--command")
                        .orElse(call.input)));
        programs.add("su runuser", call -> {
            Arguments arguments = call.arguments(
                    "-c -g -G -s -u -w --command --group --supp-group --shell --user --whitelist-environment");
            if (arguments.has("-u", "--user")) call.launch(arguments.operands());
            else call.launchShell(arguments.value("-c", "--command").orElse(call.input));
        });
        programs.add("flock", call -> {
            List<String> rest = Arguments.leading(call.words, "-w -E --timeout --wait --conflict-exit-code")
                    .operandsFrom(1);
            if (rest.size() > 1 && rest.get(0).startsWith("-")) call.launchShell(rest.get(1));
            else call.launch(rest);
        });
    }

    private static Consumer<Invocation> wrapper(String valued, int ownOperands) {
        return call ->
                call.print(call.launch(Arguments.leading(call.words, valued).operandsFrom(ownOperands)));
    }

    private static void env(Invocation call) {
        Arguments arguments = Arguments.leading(
                call.words.stream().dropWhile("-"::equals).toList(),
                "-a -u -C -S -P --argv0 --unset --chdir --split-string");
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
                call.words,
                "-a -c -u -g -h -p -C -D -R -r -t -T -U --user --group --host --prompt --chdir --role --type "
                        + "--auth-type --chroot --close-from --command-timeout --login! --login-class --other-user");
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
        boolean isParallel = call.program.equals("parallel");
        Arguments arguments = Arguments.leading(call.words, isParallel ? PARALLEL_VALUED : XARGS_VALUED);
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
