package dev.nodgate.policy.walls;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.nodgate.events.Switch;
import dev.nodgate.policy.call.BadInput;
import dev.nodgate.policy.call.Body;
import dev.nodgate.policy.effects.Branches;
import dev.nodgate.policy.effects.PathPattern;
import dev.nodgate.policy.effects.Site;
import dev.nodgate.policy.mask.TextMasker;
import java.util.ArrayDeque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the paths and names that walls are made of, and brings them to one form. Each method throws {@link BadInput}. */
public final class WallInput {
    private static final int MAX_ITEMS = 200;
    private static final int MAX_LENGTH = 1024;
    private static final Pattern ALTERNATIVES = Pattern.compile("\\{([^{}]*+)}");

    private WallInput() {}

    public static String agent(Body body) {
        return name(body, "agent");
    }

    public static String name(Body body, String key) {
        return checked(key, body.requiredName(key));
    }

    public static List<String> agents(Body body) {
        List<String> agents = names(items(body, "agents"), "agents");
        if (agents.isEmpty()) throw Body.invalid("\"agents\" must list at least one name, such as \"support-*\".");
        return agents;
    }

    private static List<String> names(List<String> given, String key) {
        return given.stream().map(name -> Body.checkName(key, name)).distinct().toList();
    }

    public static String worktree(Body body) {
        String worktree = Site.join(".", checked("worktree", body.requiredText("worktree")));
        if (!worktree.startsWith("/")) throw Body.invalid("\"worktree\" must be an absolute path.");
        return worktree;
    }

    /** From the worktree where they are inside it. */
    public static List<String> paths(Body body, String worktree) {
        var site = Site.at(worktree);
        var paths = new LinkedHashSet<String>();
        var open = new ArrayDeque<>(items(body, "paths"));
        for (int seen = 0; !open.isEmpty(); seen++) {
            if (seen > 10 * MAX_ITEMS || paths.size() >= MAX_ITEMS) throw tooMany("paths");
            String given = open.removeFirst();
            Matcher braces = ALTERNATIVES.matcher(given);
            if (!braces.find()) paths.add(pattern(given, site));
            else
                Splitter.on(',')
                        .split(braces.group(1))
                        .forEach(choice ->
                                open.add(given.substring(0, braces.start()) + choice + given.substring(braces.end())));
        }
        if (paths.isEmpty()) throw Body.invalid("\"paths\" must list at least one path, such as \"src/**\".");
        return List.copyOf(paths);
    }

    private static String pattern(String given, Site site) {
        if (given.startsWith("!")) throw Body.invalid("\"paths\" lists what is allowed; none may start with \"!\".");
        if (PathPattern.names(given).contains(".."))
            throw Body.invalid("\"paths\" may not hold \"..\"; give an absolute path.");
        String spelt =
                given.replace('\\', '/').replaceAll("\\*{2,}+(?=[^/])", "**/*").replaceAll("(?<=[^/*])\\*{2,}", "*/**");
        if (spelt.endsWith("/") && PathPattern.hasWildcard(spelt)) spelt += "**";
        return spelt.startsWith("~/") ? Site.join("~", spelt.substring(2)) : site.shorten(Site.join(site.cwd(), spelt));
    }

    public static List<String> scopes(Body body) {
        return names(items(body, "scopes"), "scopes");
    }

    public static List<String> names(Body body, Switch key) {
        List<String> given = items(body, "names");
        if (given.isEmpty() != key.initially().names().isEmpty()) {
            throw Body.invalid(
                    given.isEmpty()
                            ? "\"names\" must list at least one; turn the switch off instead."
                            : "This switch takes no \"names\".");
        }
        return given.stream()
                .map(key == Switch.APPROVE_PUSH_TO_MAIN ? WallInput::branch : WallInput::folder)
                .distinct()
                .toList();
    }

    private static String branch(String given) {
        if (CharMatcher.anyOf(" ~^:[\\").matchesAnyOf(given))
            throw Body.invalid("\"names\" holds one that git does not allow as a branch.");
        return Branches.plain(given);
    }

    private static String folder(String given) {
        String folder = Site.join(".", given.replace('\\', '/'));
        if (!folder.startsWith("./")
                || folder.startsWith("./..")
                || given.startsWith("~")
                || PathPattern.hasWildcard(folder)) {
            throw Body.invalid(
                    "\"names\" must be folders inside the worktree, such as \"docs/standards\", with no wildcard.");
        }
        return folder.substring(2);
    }

    private static List<String> items(Body body, String key) {
        List<String> items = body.texts(key);
        if (items.size() > MAX_ITEMS) throw tooMany(key);
        return items.stream()
                .map(String::strip)
                .filter(item -> !item.isEmpty())
                .map(item -> checked(key, item))
                .toList();
    }

    private static BadInput tooMany(String key) {
        return Body.invalid("\"" + key + "\" lists more than " + MAX_ITEMS + ".");
    }

    /** These are compared, so they cannot be masked. */
    private static String checked(String key, String text) {
        if (text.length() > MAX_LENGTH)
            throw Body.invalid("\"" + key + "\" is longer than " + MAX_LENGTH + " characters.");
        if (CharMatcher.javaIsoControl().matchesAnyOf(text))
            throw Body.invalid("\"" + key + "\" holds a control character.");
        if (!TextMasker.mask(text).equals(text)) throw Body.invalid("\"" + key + "\" holds what looks like a secret.");
        return text;
    }
}
