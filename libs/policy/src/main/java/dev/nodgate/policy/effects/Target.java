package dev.nodgate.policy.effects;

import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * A path that a call touches, in {@link Site}'s form. What the call hides of it is {@code **}.
 *
 * @param names as {@link #comparable} gives them
 */
public record Target(String path, Use use, List<String> names) {
    /** What builds leave behind. Sweeping it up edits nobody's folder. */
    private static final Pattern LITTER = Pattern.compile(
            "__pycache__|node_modules|\\.ds_store|\\.\\w+_cache|.*\\.(py[cod]|o|class|orig|rej|swp|tmp|log|egg-info)|.*~");

    public enum Reach {
        NONE,
        /** A wildcard or a variable could lead there. */
        PERHAPS,
        /** The target is a tree that holds it. */
        FROM_ABOVE,
        SURELY
    }

    public Target(String path, Use use) {
        this(path, use, comparable(path));
    }

    /** A path's names, without the differences of case and accent encoding that macOS ignores. */
    public static List<String> comparable(String path) {
        return PathPattern.names(Normalizer.normalize(path, Normalizer.Form.NFC).toLowerCase(Locale.ROOT));
    }

    public boolean isAnywhere() {
        return path.startsWith(Site.ANYWHERE);
    }

    /** How this bears on a guarded file or folder, given as {@link #comparable} names. */
    public Reach reach(List<String> goal) {
        boolean guessed = false;
        for (int i = 0; i < goal.size(); i++) {
            if (i == names.size()) return !use.isTree() ? Reach.NONE : guessed ? Reach.PERHAPS : Reach.FROM_ABOVE;
            String name = names.get(i);
            int hidden = name.indexOf("**");
            if (hidden >= 0) {
                boolean leadsThere = PathPattern.nameMatches(name.substring(0, hidden + 1), goal.get(i));
                return leadsThere && mayEndIn(goal.subList(i, goal.size())) ? Reach.PERHAPS : Reach.NONE;
            }
            if (!shellMatches(name, goal.get(i))) return Reach.NONE;
            // "rm -r *" surely takes the folder, but "*/a.md" need not exist in it.
            guessed |= name.equals("*") && !(i == names.size() - 1 && i == goal.size() - 1);
        }
        boolean onlyTheFolder = names.size() == goal.size() && !use.isTree() && !PathPattern.looksLikeAFile(last(goal));
        if (onlyTheFolder && PathPattern.hasWildcard(path)) return Reach.NONE;
        if (guessed) return isLitter() ? Reach.NONE : Reach.PERHAPS;
        return use == Use.PERHAPS_WRITE ? Reach.PERHAPS : Reach.SURELY;
    }

    private boolean mayEndIn(List<String> rest) {
        if (isLitter()) return false;
        if (!PathPattern.looksLikeAFile(last(rest))) return true;
        String ending = last(names).substring(Math.max(0, last(names).lastIndexOf("**")));
        return (use.isTree() ? rest : List.of(last(rest)))
                .stream().anyMatch(name -> PathPattern.nameMatches(ending, name));
    }

    private boolean isLitter() {
        return LITTER.matcher(last(names)).matches();
    }

    private static String last(List<String> names) {
        return names.get(names.size() - 1);
    }

    /** In a shell, a wildcard does not match a leading dot. */
    private static boolean shellMatches(String pattern, String name) {
        return pattern.equals(name)
                || (pattern.startsWith(".") == name.startsWith(".") && PathPattern.nameMatches(pattern, name));
    }
}
