package dev.nodgate.policy.shell;

import com.google.common.base.Splitter;
import dev.nodgate.policy.effects.Use;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Programs that rewrite source files. Given none, they take the current directory. */
final class Formatters {
    private static final String VALUED =
            "-c -t --config --exclude --extend-exclude --ext --format --ignore --ignore-path "
                    + "--ignore-pattern --line-length --log-level --output-format --parser --profile --select --style --target-version";

    /** Each writes if it has one of its words; one with none writes unless it is only checking. */
    private static final Map<String, List<String>> WRITES_WITH = byName(Map.of(
            "prettier biome codespell gofmt goimports shfmt", List.of("-w", "--write", "--write-changes"),
            "eslint stylelint markdownlint markdownlint-cli markdownlint-cli2", List.of("--fix"),
            "clang-format autopep8 yapf", List.of("-i", "--in-place"),
            "ruff", List.of("format", "--fix"),
            "black isort rustfmt mdformat", List.of()));

    private Formatters() {}

    private static Map<String, List<String>> byName(Map<String, List<String>> groups) {
        var each = new HashMap<String, List<String>>();
        groups.forEach((names, words) -> Splitter.on(' ').split(names).forEach(name -> each.put(name, words)));
        return each;
    }

    static void addTo(Programs.Registry programs) {
        WRITES_WITH.forEach((name, words) -> programs.add(name, call -> follow(call, words)));
    }

    static boolean isOne(String program) {
        return WRITES_WITH.containsKey(program);
    }

    private static void follow(Invocation call, List<String> writing) {
        Arguments arguments =
                call.arguments(VALUED + (writing.contains("-i") ? "" : " -i") + (writing.isEmpty() ? " -l" : ""));
        List<String> files =
                arguments.operandsFrom(call.program.equals("ruff") || call.program.equals("biome") ? 1 : 0);
        boolean writes = (writing.isEmpty() || call.words.stream().anyMatch(writing::contains))
                && !arguments.has("--check", "--check-only", "--diff", "--version", "--help");
        call.touch(writes ? Use.WRITE : Use.READ, files.isEmpty() ? List.of(".") : files);
    }
}
