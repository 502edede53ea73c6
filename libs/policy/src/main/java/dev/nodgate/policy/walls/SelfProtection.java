package dev.nodgate.policy.walls;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Iterables;
import dev.nodgate.events.Tier;
import dev.nodgate.policy.effects.Effects;
import dev.nodgate.policy.effects.Site;
import dev.nodgate.policy.effects.Target;
import dev.nodgate.policy.effects.Trait;
import dev.nodgate.policy.effects.Use;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Keeps an agent from switching its hook off, and from Nodgate's secrets and operator commands. */
final class SelfProtection {
    private static final String RULE = "protect-nodgate";

    /** The relative ones are guarded in every directory. */
    private static final List<List<String>> CONFIGURATION = paths(
            ".claude/settings.json",
            ".claude/settings.local.json",
            ".codex/hooks.json",
            ".codex/config.toml",
            ".gemini/settings.json",
            ".cursor/hooks.json",
            "/etc/claude-code",
            "/etc/codex",
            "/etc/gemini-cli",
            "/etc/cursor",
            "/Library/Application Support/ClaudeCode",
            "/Library/Application Support/GeminiCli",
            "/Library/Application Support/Cursor");

    private static final List<List<String>> SECRETS =
            paths(".config/nodgate", ".local/share/nodgate", "Library/Application Support/nodgate");

    private SelfProtection() {}

    static void check(Effects effects, List<String> dataDirectories, List<Breach> breaches) {
        if (effects.traits().contains(Trait.OPERATOR_COMMAND)) {
            breaches.add(new Breach(Tier.BLOCK, RULE, "That nodgate command is for operators, not agents."));
        }
        if (effects.targets().isEmpty()) return;
        Site site = effects.site();
        List<String> home = List.of(requireNonNullElse(site.home(), "~"));
        List<List<String>> secrets = places(SECRETS, home, Iterables.concat(dataDirectories, site.hookFiles()));
        List<Target> changes = new ArrayList<>();
        for (Target target : effects.targets()) {
            // Reading a path that is wholly unknown is too common to ask about.
            if (target.isAnywhere()) continue;
            for (List<String> secret : Iterables.concat(secrets, inOwnPath(SECRETS, target)))
                judge(target.reach(secret), "Nodgate's own files", breaches);
            if (target.use().mayChange() || target.use() == Use.NAME) changes.add(target);
        }
        if (changes.isEmpty()) return;
        List<List<String>> files = places(CONFIGURATION, Iterables.concat(home, site.roots()), List.of());
        for (Target target : changes) {
            for (List<String> file : Iterables.concat(files, inOwnPath(CONFIGURATION, target))) {
                boolean removesItsFolder = target.use() == Use.DELETE_TREE
                        && file.get(file.size() - 2).startsWith(".")
                        && target.names().equals(file.subList(0, file.size() - 1));
                judge(
                        removesItsFolder ? Target.Reach.SURELY : target.reach(file),
                        "the hook's configuration",
                        breaches);
            }
        }
    }

    private static List<List<String>> places(
            List<List<String>> guarded, Iterable<String> directories, Iterable<String> others) {
        var places = new ArrayList<List<String>>();
        others.forEach(path -> places.add(Target.comparable(path)));
        guarded.stream().filter(SelfProtection::isAbsolute).forEach(places::add);
        for (String directory : directories) {
            List<String> above = Target.comparable(directory);
            guarded.stream().filter(names -> !isAbsolute(names)).forEach(names -> places.add(below(above, names)));
        }
        return places;
    }

    /** Wherever in the target's own path a guarded name could start. */
    private static List<List<String>> inOwnPath(List<List<String>> guarded, Target target) {
        var places = new ArrayList<List<String>>();
        for (List<String> names : guarded) {
            int start = target.names().lastIndexOf(names.get(0));
            if (start > 0) places.add(below(target.names().subList(0, start), names));
        }
        return places;
    }

    private static boolean isAbsolute(List<String> names) {
        return names.get(0).isEmpty();
    }

    private static List<String> below(List<String> directory, List<String> names) {
        var path = new ArrayList<>(directory);
        path.addAll(names);
        return path;
    }

    private static List<List<String>> paths(String... paths) {
        return Arrays.stream(paths).map(Target::comparable).toList();
    }

    private static void judge(Target.Reach reach, String what, List<Breach> breaches) {
        if (reach == Target.Reach.SURELY)
            breaches.add(new Breach(Tier.BLOCK, RULE, "Agents may not touch " + what + "."));
        else if (reach != Target.Reach.NONE) breaches.add(new Breach(Tier.APPROVE, RULE, "It may touch " + what + "."));
    }
}
