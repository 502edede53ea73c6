package dev.nodgate.policy.shell;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.nodgate.policy.effects.PathPattern;
import dev.nodgate.policy.effects.Use;
import java.util.List;
import java.util.regex.Pattern;

/** Programs that read files. */
final class Readers {
    private static final Pattern LIKE_A_PATH = Pattern.compile("[~/][^\\n]*+|[^\\s:]*[./][^\\s:]*+");

    private Readers() {}

    static void addTo(Programs.Registry programs) {
        programs.add("cat", call -> {
            call.touch(Use.READ, call.arguments("").operands());
            if (call.words.isEmpty() || call.words.equals(List.of("-"))) call.print(call.input);
        });
        programs.add("head tail", call -> filter(call, call.arguments("-n -c").operands()));
        programs.add(
                "less more tac nl wc od xxd hexdump strings base64 cut cmp stat file md5sum sha256sum",
                call -> call.touch(Use.READ, call.arguments("").operands()));
        programs.add(
                "diff",
                call -> call.touch(
                        call.arguments("").has("-r") ? Use.READ_TREE : Use.READ,
                        call.arguments("").operands()));
        programs.add("ls", call -> {
            List<String> operands = call.arguments("").operands();
            call.touch(Use.READ, operands);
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
        for (String word : words) {
            String value = word.startsWith("/")
                    ? word
                    : word.substring(CharMatcher.anyOf("=@").lastIndexIn(word) + 1);
            // As in a volume, HOST:CONTAINER.
            if (value.startsWith("/") || value.startsWith("~"))
                value = Splitter.on(':').split(value).iterator().next();
            boolean isPath = value.length() <= 1024
                    && !value.startsWith("-")
                    && LIKE_A_PATH.matcher(value).matches();
            if (isPath) call.touch(Use.READ, value);
        }
    }

    /** Whether a program's output is known only as one pattern that all its paths match. */
    static boolean isPathList(String output) {
        return output.contains("*") && Values.isKnown(output) && !output.contains("\n");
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
            if (listsFiles && files.size() <= 1) call.print((files.isEmpty() ? "." : files.get(0)) + "/**");
        }
    }
}
