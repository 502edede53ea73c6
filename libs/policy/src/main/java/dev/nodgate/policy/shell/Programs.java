package dev.nodgate.policy.shell;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import dev.nodgate.policy.effects.PathPattern;
import dev.nodgate.policy.effects.Use;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** The programs whose arguments are understood. Of any other, only the paths that it is given are noted, as reads. */
final class Programs {
    private static final Pattern VERSION = Pattern.compile("(?<=python|pip|perl|ruby|php)[\\d.]+$");
    private static final Set<String> OUTPUT_OPTIONS =
            Set.of("-o", "-out", "--out", "--output", "--outfile", "--outDir", "--out-dir");
    private static final Map<String, Consumer<Invocation>> KNOWN = known();

    interface Registry {
        /** The names are separated by spaces. */
        void add(String names, Consumer<Invocation> meaning);
    }

    private Programs() {}

    private static Map<String, Consumer<Invocation>> known() {
        var known = ImmutableMap.<String, Consumer<Invocation>>builder();
        Registry registry = (names, meaning) -> Splitter.on(' ').split(names).forEach(name -> known.put(name, meaning));
        Builtins.addTo(registry);
        Wrappers.addTo(registry);
        Runners.addTo(registry);
        Interpreters.addTo(registry);
        Readers.addTo(registry);
        Writers.addTo(registry);
        Copiers.addTo(registry);
        Editors.addTo(registry);
        Formatters.addTo(registry);
        registry.add("find gfind", Find::follow);
        registry.add("git", Git::follow);
        registry.add("gh", Git::followGitHub);
        registry.add("docker podman nerdctl docker-compose podman-compose docker-buildx", Docker::follow);
        registry.add("nodgate", NodgateCommands::follow);
        return known.buildOrThrow();
    }

    static String run(Invocation call) {
        String name = call.program;
        boolean isTest = name.equals(String.valueOf(Values.OPEN_BRACKET));
        if (isTest) return "";
        if (PathPattern.hasWildcard(Values.asPattern(name)) || call.path.equals(Values.UNKNOWN)) {
            call.effects().markUnclear("its text does not say which program it runs");
        }
        if (call.path.contains("/")) Interpreters.runsScript(call, call.path);
        // Git notes its own, without the options that come before the subcommand.
        if (!name.equals("git")) note(call, call.words);
        KNOWN.getOrDefault(VERSION.matcher(name).replaceFirst(""), Programs::unknown)
                .accept(call);
        return call.output();
    }

    /** It may be a wrapper, such as a secrets manager's, or write to what follows {@code -o}. */
    static void unknown(Invocation call) {
        Readers.mentions(call);
        call.launch(call.words.stream()
                .dropWhile(word -> !word.equals("git") && !word.equals("docker"))
                .toList());
        for (int i = 1; i < call.words.size(); i++) {
            String file = call.words.get(i);
            if (OUTPUT_OPTIONS.contains(call.words.get(i - 1))
                    && Readers.isLikeAPath(file)
                    && Values.isKnown(file)
                    && !file.contains("=")) call.touch(Use.WRITE, file);
        }
    }

    static void note(Invocation call, List<String> words) {
        var line = new StringBuilder(Values.shown(call.program));
        for (String word : words) line.append(' ').append(ShellWords.quote(Values.shown(word)));
        call.effects().runs(call.reader.allowance().spend(line.toString()));
    }
}
