package dev.nodgate.policy.effects;

import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** A path that a call touches, in {@link Site}'s form. What the call hides of it is {@code **}. */
public record Target(String path, Use use) {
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

    public boolean isAnywhere() {
        return path.startsWith(Site.ANYWHERE);
    }

    /** How this bears on a guarded file or folder. Case is ignored, as macOS ignores it. */
    public Reach reach(String guarded) {
        List<String> own = PathPattern.names(folded(path));
        List<String> goal = PathPattern.names(folded(guarded));
        boolean guessed = false;
        for (int i = 0; i < goal.size(); i++) {
            if (i == own.size()) return !use.isTree() ? Reach.NONE : guessed ? Reach.PERHAPS : Reach.FROM_ABOVE;
            String name = own.get(i);
            int hidden = name.indexOf("**");
            if (hidden >= 0) {
                boolean leadsThere = PathPattern.nameMatches(name.substring(0, hidden + 1), goal.get(i));
                return leadsThere && mayEndIn(own, goal.subList(i, goal.size())) ? Reach.PERHAPS : Reach.NONE;
            }
            if (!shellMatches(name, goal.get(i))) return Reach.NONE;
            guessed |= name.equals("*") && !(i == own.size() - 1 && i == goal.size() - 1);
        }
        boolean onlyTheFolder = own.size() == goal.size() && !use.isTree() && !PathPattern.looksLikeAFile(guarded);
        if (onlyTheFolder && PathPattern.hasWildcard(path)) return Reach.NONE;
        if (guessed) return isLitter(own) ? Reach.NONE : Reach.PERHAPS;
        return use == Use.PERHAPS_WRITE ? Reach.PERHAPS : Reach.SURELY;
    }

    private boolean mayEndIn(List<String> own, List<String> rest) {
        if (isLitter(own)) return false;
        String file = rest.get(rest.size() - 1);
        if (!PathPattern.looksLikeAFile(file)) return true;
        String last = own.get(own.size() - 1);
        String ending = last.substring(Math.max(0, last.lastIndexOf("**")));
        return (use.isTree() ? rest : List.of(file)).stream().anyMatch(name -> PathPattern.nameMatches(ending, name));
    }

    private static boolean isLitter(List<String> names) {
        return LITTER.matcher(names.get(names.size() - 1)).matches();
    }

    /** In a shell, a wildcard does not match a leading dot. */
    private static boolean shellMatches(String pattern, String name) {
        return pattern.equals(name)
                || (pattern.startsWith(".") == name.startsWith(".") && PathPattern.nameMatches(pattern, name));
    }

    private static String folded(String path) {
        return Normalizer.normalize(path, Normalizer.Form.NFC).toLowerCase(Locale.ROOT);
    }
}
