package dev.nodgate.policy.shell;

import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import dev.nodgate.policy.effects.PathPattern;
import dev.nodgate.policy.effects.Use;
import java.util.List;
import java.util.Set;

/** Programs that read files. */
final class Readers {
    /** What follows these is used, and not shown. */
    private static final Set<String> KEY_OPTIONS =
            Set.of("-i", "--env-file", "--kubeconfig", "--cacert", "--cert", "--key");

    private Readers() {}

    static void addTo(Programs.Registry programs) {
        programs.add("cat", call -> {
            call.touch(Use.READ, call.arguments("").operands());
            if (call.words.isEmpty() || call.words.equals(List.of("-"))) call.print(call.input);
        });
        programs.add("head tail", call -> filter(call, call.arguments("-n -c").operands()));
        programs.add(
                "less more tac nl wc od xxd hexdump strings base64 cut cmp md5sum sha256sum",
                call -> call.touch(Use.READ, call.arguments("").operands()));
        programs.add(
                "diff",
                call -> call.touch(
                        call.arguments("").has("-r") ? Use.READ_TREE : Use.READ,
                        call.arguments("").operands()));
        programs.add("ls stat file du", call -> {
            List<String> operands = call.arguments("").operands();
            call.touch(Use.REFER, operands);
            if (call.words.size() == 1
                    && PathPattern.hasWildcard(call.words.get(0))
                    && PathPattern.looksLikeAFile(call.words.get(0))) call.print(call.words.get(0));
        });
        programs.add("grep egrep fgrep rg ag", Readers::grep);
        programs.add("jq", call -> call.touch(Use.READ, call.arguments("").operandsFrom(1)));
    }

    /** Of a program that is not known: whatever looks like a path, also after {@code =} or {@code @}. */
    static void mentions(Invocation call) {
        mentions(call, call.words);
    }

    static void mentions(Invocation call, List<String> words) {
        String before = "";
        for (String word : words) {
            String value = word.startsWith("/")
                    ? word
                    : word.substring(CharMatcher.anyOf("=@").lastIndexIn(word) + 1);
            // As in a volume, HOST:CONTAINER.
            if (value.startsWith("/") || value.startsWith("~")) value = value.substring(0, (value + ":").indexOf(':'));
            if (isLikeAPath(value)) call.touch(KEY_OPTIONS.contains(before) ? Use.REFER : Use.READ, value);
            before = word;
        }
    }

    static boolean isLikeAPath(String word) {
        if (word.startsWith("/") || word.startsWith("~")) return !word.contains("\n");
        return !word.startsWith("-")
                && CharMatcher.anyOf("./").matchesAnyOf(word)
                && CharMatcher.anyOf(": \t\n").matchesNoneOf(word);
    }

    /** Whether a program's output is known only as patterns, one a line, that its paths match. */
    static boolean isPathList(String output) {
        return !output.isEmpty() && Values.isKnown(output) && output.lines().allMatch(line -> line.contains("*"));
    }

    /** For a program that passes on some of its lines. */
    static void filter(Invocation call, List<String> files) {
        call.touch(Use.READ, files);
        if (files.isEmpty() && isPathList(call.input)) call.print(call.input);
    }

    private static void grep(Invocation call) {
        boolean isGrep = call.program.endsWith("grep");
        Arguments arguments = call.arguments("-e -f -A -B -C -m --regexp --file --include --exclude --exclude-dir"
                + (isGrep ? " -d" : " -g -t -T -r --glob --type --replace"));
        call.touch(Use.READ, arguments.values("-f", "--file"));
        List<String> files = arguments.operandsFrom(arguments.has("-e", "-f", "--regexp", "--file", "--files") ? 0 : 1);
        boolean listsFiles = arguments.has("-l", "-L", "--files-with-matches");
        if (isGrep && !arguments.has("-r", "-R", "--recursive")) {
            if (arguments.has("-o", "-c", "-n")) call.touch(Use.READ, files);
            else filter(call, files);
            if (listsFiles && files.size() == 1) call.print(files.get(0));
        } else {
            call.touch(Use.READ_TREE, files.isEmpty() ? List.of(".") : files);
            if (listsFiles)
                call.print((files.isEmpty() ? List.of(".") : files)
                        .stream().map(root -> root + "/**").collect(joining("\n")));
        }
    }
}
