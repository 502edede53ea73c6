package dev.nodgate.policy.walls;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import com.google.common.collect.Iterables;
import dev.nodgate.events.Tier;
import dev.nodgate.policy.effects.Effects;
import dev.nodgate.policy.effects.Site;
import dev.nodgate.policy.effects.Target;
import dev.nodgate.policy.effects.Trait;
import dev.nodgate.policy.effects.Use;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Keeps an agent from switching its hook off, and from Nodgate's secrets and operator commands. */
final class SelfProtection {
    private static final String RULE = "protect-nodgate";

    /** The relative ones are guarded in every directory. */
    private static final List<String> CONFIGURATION = List.of(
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

    private static final List<String> SECRETS =
            List.of(".config/nodgate", ".local/share/nodgate", "Library/Application Support/nodgate");

    private SelfProtection() {}

    static void check(Effects effects, List<String> dataDirectories, List<Breach> breaches) {
        if (effects.traits().contains(Trait.OPERATOR_COMMAND)) {
            breaches.add(new Breach(Tier.BLOCK, RULE, "That nodgate command is for operators, not agents."));
        }
        Site site = effects.site();
        List<String> home = List.of(requireNonNullElse(site.home(), "~"));
        List<String> ownFiles = Stream.concat(dataDirectories.stream(), site.hookFiles().stream())
                .toList();
        for (Target target : effects.targets()) {
            // Reading a path that is wholly unknown is too common to ask about.
            if (target.isAnywhere()) continue;
            for (String secret : Iterables.concat(places(SECRETS, home, target), ownFiles)) {
                judge(target.reach(secret), "Nodgate's own files", breaches);
            }
            if (target.use().reads() && target.use() != Use.NAME) continue;
            for (String file : places(CONFIGURATION, Iterables.concat(home, site.roots()), target)) {
                boolean removesItsFolder =
                        target.use() == Use.DELETE_TREE && Ascii.equalsIgnoreCase(Site.join(file, ".."), target.path());
                judge(
                        removesItsFolder && !file.startsWith("/etc/") ? Target.Reach.SURELY : target.reach(file),
                        "the hook's configuration",
                        breaches);
            }
        }
    }

    /** Each name below the given directories, and wherever in the target's own path it could start. */
    private static List<String> places(List<String> names, Iterable<String> directories, Target target) {
        var places = new ArrayList<String>();
        String path = Ascii.toLowerCase(target.path()) + "/";
        for (String name : names) {
            if (name.startsWith("/")) {
                places.add(name);
                continue;
            }
            directories.forEach(directory -> places.add((directory.equals("/") ? "" : directory) + "/" + name));
            int start = path.lastIndexOf("/" + Ascii.toLowerCase(name.substring(0, name.indexOf('/') + 1)));
            if (start >= 0) places.add(path.substring(0, start + 1) + name);
        }
        return places;
    }

    private static void judge(Target.Reach reach, String what, List<Breach> breaches) {
        if (reach == Target.Reach.SURELY)
            breaches.add(new Breach(Tier.BLOCK, RULE, "Agents may not touch " + what + "."));
        else if (reach != Target.Reach.NONE) breaches.add(new Breach(Tier.APPROVE, RULE, "It may touch " + what + "."));
    }
}
