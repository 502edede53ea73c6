package dev.nodgate.policy.shell;

import com.google.common.collect.Lists;
import dev.nodgate.policy.effects.Trait;
import dev.nodgate.policy.effects.Use;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Programs that run code. A shell's code is followed where it is in the text; a file's and another language's is not. */
final class Interpreters {
    private static final Pattern STREAM = Pattern.compile("-|/dev/stdin|/dev/fd/\\d+|/proc/self/fd/\\d+");
    private static final Pattern QUOTED_PATH = Pattern.compile("[\"']([~/][^\"'\\n]{1,300}+)[\"']");

    private Interpreters() {}

    static void addTo(Programs.Registry programs) {
        programs.add("sh bash dash zsh ksh ash fish", Interpreters::shell);
        programs.add("source .", call -> {
            String file = call.arguments("").operand(0);
            if (STREAM.matcher(file).matches()) call.reader.script(streamed(call, file), call.scope, Values.UNKNOWN);
            else runsScript(call, file);
            call.touch(Use.READ, file);
        });
        programs.add("python", call -> interpreter(call, Arguments.leading(call.words, "-c -m -W -X"), "-c"));
        programs.add(
                "node php",
                call -> interpreter(
                        call,
                        Arguments.leading(call.words, "-e -p -r --eval --print"),
                        "-e",
                        "-p",
                        "-r",
                        "--eval",
                        "--print"));
        programs.add("perl ruby", Interpreters::perl);
        programs.add("java", call -> {
            if (call.words.stream()
                    .anyMatch(word -> word.endsWith("nodgate.jar") || word.startsWith("dev.nodgate.cli"))) {
                call.effects().add(Trait.OPERATOR_COMMAND);
            }
            Readers.mentions(call);
        });
    }

    private static void shell(Invocation call) {
        ShellOptions options = ShellOptions.of(call);
        if (options.runsNothing()) return;
        List<String> operands = options.operands();
        String first = operands.isEmpty() ? "" : operands.get(0);
        // To a shell, +c and +s are the same as -c and -s.
        if (options.has("c")) {
            call.print(call.launchShell(first, operands.stream().skip(1).toList(), call.input));
        } else if (first.isEmpty() || options.has("s") || STREAM.matcher(first).matches()) {
            call.print(call.launchShell(streamed(call, first), List.of(), Values.UNKNOWN));
        } else {
            var line = new ArrayList<>(operands);
            line.set(0, first.contains("/") ? first : "./" + first);
            call.launch(line);
        }
    }

    private static String streamed(Invocation call, String file) {
        return file.contains("/fd/") ? Values.UNKNOWN : call.input;
    }

    static void runsFile(Invocation call, String file) {
        if (call.reader.downloads().contains(call.resolve(file))) call.effects().add(Trait.RUNS_DOWNLOAD);
    }

    /** A script that this same call has written is in its text, unless it names another interpreter. */
    static void runsScript(Invocation call, String file) {
        runsFile(call, file);
        String text = call.contentOf(file);
        boolean isShell =
                !text.startsWith("#!") || text.lines().findFirst().orElseThrow().matches(".*sh\\b.*");
        if (Values.isKnown(text) && isShell)
            call.launchShell(text, Lists.asList(file, call.words.toArray(String[]::new)), call.input);
    }

    private static void perl(Invocation call) {
        Arguments arguments = Arguments.leading(call.words, "-e -E -I -M? -m? -r -i? -F? -C? -x?");
        if (arguments.has("-i")) call.touch(Use.WRITE, arguments.operandsFrom(arguments.has("-e", "-E") ? 0 : 1));
        interpreter(call, arguments, "-e", "-E");
    }

    private static void interpreter(Invocation call, Arguments arguments, String... inlineOptions) {
        Optional<String> module = arguments.value("-m").filter(name -> call.program.startsWith("python"));
        if (module.isPresent()) {
            call.launch(call.words.stream()
                    .dropWhile(word -> !word.endsWith(module.get()))
                    .map(word -> word.replaceFirst("^-m(?=" + Pattern.quote(module.get()) + "$)", ""))
                    .toList());
            return;
        }
        String file = arguments.operand(0);
        boolean fromStream =
                file.isEmpty() || file.startsWith("--") || STREAM.matcher(file).matches();
        String code = arguments
                .value(inlineOptions)
                .orElse(fromStream && !arguments.has("--version", "-V", "-v") ? streamed(call, file) : "");
        if (code.startsWith(Values.UNKNOWN) && call.effects().traits().contains(Trait.DOWNLOAD))
            call.effects().add(Trait.RUNS_DOWNLOAD);
        QUOTED_PATH.matcher(code).results().forEach(path -> call.touch(Use.READ, path.group(1)));
        if (!fromStream) runsFile(call, file);
        Readers.mentions(call, arguments.operands());
    }
}
