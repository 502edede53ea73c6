package dev.nodgate.policy.effects;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.CharMatcher;
import dev.nodgate.events.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where a call is made, from its context. It brings paths to one form: no {@code .}, {@code ..} or repeated slash, and
 * starting at {@code /}, or at {@code ~} or {@code .} where the call does not say where those are.
 *
 * @param otherRoots the worktree in which the agent started, if it has since moved, and others that the call reaches into
 * @param alias the name by which the agent knows {@code cwd}, if it came through a symbolic link
 * @param hookFiles where the hook is installed, if that is not the usual place
 */
public record Site(
        @Nullable String worktree,
        List<String> otherRoots,
        String cwd,
        @Nullable String alias,
        @Nullable String home,
        @Nullable String branch,
        List<String> hookFiles) {
    public static final String ANYWHERE = "/**";
    private static final int MAX_ROOTS = 32;
    private static final Pattern DRIVE = Pattern.compile("[A-Za-z]:[\\\\/].*");

    public static Site of(Json.@Nullable Obj context) {
        String worktree = directory(context, "worktree");
        String start = requireNonNullElse(worktree, ".");
        String cwd = text(context, "cwd");
        String branch = text(context, "branch");
        return new Site(
                worktree,
                Stream.concat(Stream.ofNullable(directory(context, "project")), directories(context, "other_worktrees"))
                        .toList(),
                cwd == null ? start : join(start, cwd),
                directory(context, "cwd_alias"),
                directory(context, "home"),
                branch == null || branch.equals("HEAD") ? null : Branches.plain(branch),
                Stream.ofNullable(directory(context, "hook_files")).toList());
    }

    public static Site at(String worktree) {
        return new Site(worktree, List.of(), worktree, null, null, null, List.of());
    }

    /** Null unless the field holds an absolute path. */
    private static @Nullable String directory(Json.@Nullable Obj context, String field) {
        String text = text(context, field);
        String path = text == null ? "." : join(".", text);
        return path.startsWith("/") ? path : null;
    }

    private static Stream<String> directories(Json.@Nullable Obj context, String field) {
        if (context == null || !(context.members().get(field) instanceof Json.Arr list)) return Stream.of();
        return list.items().stream()
                .limit(MAX_ROOTS)
                .flatMap(item -> item instanceof Json.Str path ? Stream.of(join("/", path.value())) : Stream.of());
    }

    private static @Nullable String text(Json.@Nullable Obj context, String field) {
        return context != null
                        && context.members().get(field) instanceof Json.Str text
                        && !text.value().isEmpty()
                ? text.value()
                : null;
    }

    /** The worktrees whose walls hold for this call. */
    public List<String> roots() {
        if (worktree == null) return List.of();
        return Stream.concat(Stream.of(worktree), otherRoots.stream()).toList();
    }

    public String resolve(String base, String path) {
        boolean fromHome = path.equals("~") || path.startsWith("~/");
        String resolved = fromHome ? inHome(join("~", "." + path.substring(1))) : inHome(join(base, path));
        return alias == null ? resolved : throughAlias(resolved, alias);
    }

    /** With no home given, a path is taken to be in the worktree if some home would put it there. */
    private String inHome(String path) {
        if (!path.equals("~") && !path.startsWith("~/")) return path;
        String rest = "." + path.substring(1);
        if (home != null) return join(home, rest);
        if (worktree == null) return path;
        for (int slash = worktree.indexOf('/', 1); slash > 0; slash = worktree.indexOf('/', slash + 1)) {
            String guess = join(worktree.substring(0, slash), rest);
            if (contains(worktree, guess)) return guess;
        }
        return path;
    }

    private String throughAlias(String path, String known) {
        String real = cwd;
        String link = known;
        while (nameOf(real).equals(nameOf(link)) && real.lastIndexOf('/') > 0 && link.lastIndexOf('/') > 0) {
            real = real.substring(0, real.lastIndexOf('/'));
            link = link.substring(0, link.lastIndexOf('/'));
        }
        return contains(link, path) && !contains(real, path) ? real + path.substring(link.length()) : path;
    }

    /** As conditions and messages show it: from the worktree if it is inside, else from home if it is there. */
    public String shorten(String path) {
        if (worktree != null && contains(worktree, path)) {
            return path.equals(worktree) ? "." : CharMatcher.is('/').trimLeadingFrom(path.substring(worktree.length()));
        }
        if (home != null && home.length() > 1 && contains(home, path)) return "~" + path.substring(home.length());
        return path.startsWith("./") ? path.substring(2) : path;
    }

    public static boolean contains(String directory, String path) {
        return path.startsWith(directory)
                && (path.length() == directory.length()
                        || directory.equals("/")
                        || path.charAt(directory.length()) == '/');
    }

    public static String nameOf(String path) {
        String trimmed = CharMatcher.is('/').trimTrailingFrom(path);
        return trimmed.substring(trimmed.lastIndexOf('/') + 1);
    }

    public static String join(String base, String given) {
        String path = DRIVE.matcher(given).matches() ? "/" + given.replace('\\', '/') : given;
        List<String> names = PathPattern.names(path.startsWith("/") ? path : base + "/" + path);
        var kept = new ArrayList<>(List.of(names.get(0)));
        for (String name : names.subList(1, names.size())) {
            String last = kept.get(kept.size() - 1);
            if (!name.equals("..")) {
                if (!name.isEmpty() && !name.equals(".")) kept.add(name);
            } else if (last.contains("**")) {
                return ANYWHERE;
            } else if (kept.size() > 1 && !last.equals("..")) {
                kept.remove(kept.size() - 1);
            } else if (!last.isEmpty()) {
                kept.add(name);
            }
        }
        return kept.equals(List.of("")) ? "/" : String.join("/", kept);
    }
}
