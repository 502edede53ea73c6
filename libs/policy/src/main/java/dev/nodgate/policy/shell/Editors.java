package dev.nodgate.policy.shell;

import com.google.common.collect.Iterables;
import com.google.common.primitives.Ints;
import dev.nodgate.policy.effects.Patches;
import dev.nodgate.policy.effects.Use;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Programs that change files in place. */
final class Editors {
    private static final Pattern SED_WRITE =
            Pattern.compile("(?m)(?:^|[;{\\d$/])[gpI]{0,3}\\s{0,8}w +(\\S[^\\n]{0,300})");
    private static final Pattern AWK_WRITE = Pattern.compile("\\bprintf?\\b[^;}>]{0,200}+>>? {0,8}\"([^\"]{1,300})\"");

    private Editors() {}

    static void addTo(Programs.Registry programs) {
        programs.add("sed gsed", Editors::sed);
        programs.add("awk gawk mawk", Editors::awk);
        programs.add("vi vim nvim ex ed nano emacs sudoedit", call -> {
            Arguments arguments = call.arguments("-c -u -S --cmd --eval");
            call.touch(
                    arguments.has("-R") ? Use.READ : Use.WRITE,
                    arguments.operands().stream()
                            .filter(word -> !word.startsWith("+"))
                            .toList());
        });
        programs.add("sd", call -> call.touch(Use.WRITE, call.arguments("-f -n").operandsFrom(2)));
        programs.add(
                "rename",
                call -> call.touch(
                        Use.WRITE,
                        call.arguments("").operandsFrom(1).stream()
                                .filter(Readers::isLikeAPath)
                                .toList()));
        programs.add("yq", call -> {
            Arguments arguments = call.arguments("-o -p");
            List<String> files = arguments.operandsFrom(arguments.operand(0).matches("e|ea|eval|eval-all") ? 2 : 1);
            call.touch(arguments.has("-i", "--inplace", "--in-place") ? Use.WRITE : Use.READ, files);
        });
        programs.add("patch", Editors::patch);
        programs.add(
                "apply_patch applypatch",
                call -> patched(call, call.words.isEmpty() ? call.input : call.words.get(0), Patches::ofCodex));
    }

    private static void sed(Invocation call) {
        String valued = "-e -f -l -i? -I? --expression --file";
        String[] scriptOptions = {"-e", "-f", "--expression", "--file"};
        Arguments arguments = call.arguments(valued);
        boolean inPlace = arguments.has("-i", "-I", "--in-place");
        // On macOS, -i takes its suffix as a word of its own. After the script, such a word is a file.
        boolean hasSuffix = inPlace
                && arguments.operand(0).matches("|\\.\\w+")
                && !Arguments.leading(call.words, valued).has(scriptOptions);
        List<String> operands = arguments.operandsFrom(hasSuffix ? 1 : 0);
        int files = arguments.has(scriptOptions) ? 0 : Math.min(1, operands.size());
        call.touch(inPlace ? Use.WRITE : Use.READ, operands.subList(files, operands.size()));
        for (String script : Iterables.concat(arguments.values("-e", "--expression"), operands.subList(0, files))) {
            SED_WRITE.matcher(script).results().forEach(write -> call.touch(Use.PERHAPS_WRITE, write.group(1)));
        }
    }

    private static void awk(Invocation call) {
        Arguments arguments = call.arguments("-f -F -v -i --include");
        boolean inPlace =
                arguments.values("-i", "--include").stream().anyMatch(library -> library.startsWith("inplace"));
        call.touch(inPlace ? Use.WRITE : Use.READ, arguments.operandsFrom(arguments.has("-f") ? 0 : 1));
        AWK_WRITE.matcher(arguments.operand(0)).results().forEach(write -> call.touch(Use.WRITE, write.group(1)));
    }

    private static void patch(Invocation call) {
        Arguments arguments = call.arguments("-p -d -i -o -r -F -z --strip --directory --input --output");
        if (arguments.has("--dry-run")) return;
        Invocation moved = call.in(arguments.value("-d", "--directory").orElse("."));
        if (arguments.has("-o", "--output")) moved.touch(Use.WRITE, arguments.values("-o", "--output"));
        else if (!arguments.operands().isEmpty()) moved.touch(Use.WRITE, arguments.operand(0));
        else
            diff(
                    moved,
                    arguments.value("-i", "--input").map(call::contentOf).orElse(call.input),
                    arguments.value("-p", "--strip").orElse("99"));
    }

    static void diff(Invocation call, String text, String strip) {
        Integer names = Ints.tryParse(strip);
        patched(call, text, diff -> names == null || names < 0 ? List.of() : Patches.ofDiff(diff, names));
    }

    private static void patched(Invocation call, String text, Function<String, List<String>> paths) {
        List<String> files = paths.apply(Values.plain(text));
        if (files.isEmpty() || !Values.isKnown(text))
            call.effects().markUnclear("it applies a patch whose files are not in its text");
        call.touch(Use.WRITE, files);
    }
}
