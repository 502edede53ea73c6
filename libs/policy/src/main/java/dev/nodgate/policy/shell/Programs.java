package dev.nodgate.policy.shell;

import com.google.common.base.Splitter;
import com.google.common.collect.ImmutableMap;
import dev.nodgate.policy.effects.PathPattern;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** The programs whose arguments are understood. Of any other, only the paths that it is given are noted, as reads. */
final class Programs {
    private static final Pattern VERSION = Pattern.compile("(?<=python|pip|perl|ruby|php)[\\d.]+$");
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
        Interpreters.addTo(registry);
        Readers.addTo(registry);
        Writers.addTo(registry);
        Copiers.addTo(registry);
        Editors.addTo(registry);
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
            call.effects().isUnclear("its text does not say which program it runs");
        }
        if (call.path.contains("/")) Interpreters.runsFile(call, call.path);
        // Git notes its own, without the options that come before the subcommand.
        if (!name.equals("git")) note(call, call.words);
        KNOWN.getOrDefault(VERSION.matcher(name).replaceFirst(""), Readers::mentions)
                .accept(call);
        return call.output();
    }

    static void note(Invocation call, List<String> words) {
        var line = new StringBuilder(Values.shown(call.program));
        for (String word : words) line.append(' ').append(ShellWords.quote(Values.shown(word)));
        call.effects().runs(call.reader.allowance().spend(line.toString()));
    }
}
