package dev.nodgate.policy.shell;

import com.google.common.collect.Sets;
import dev.nodgate.policy.effects.Branches;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The branches that may be checked out at a point in a script. */
record Checkout(Set<String> current, Set<String> previous, Set<String> known) {
    private static final Set<String> UNKNOWN = Set.of(Branches.ANY);
    private static final int MAX_POSSIBLE = 16;
    private static final Pattern LIKE_A_BRANCH = Pattern.compile(
            "main|master|trunk|develop|(feature|feat|fix|bugfix|hotfix|release|chore|origin)/.*|v?\\d+\\.[\\dx.]+");

    static Checkout of(@Nullable String branch) {
        return new Checkout(
                branch == null ? UNKNOWN : Set.of(branch), UNKNOWN, branch == null ? Set.of() : Set.of(branch));
    }

    Checkout switchedTo(String name) {
        if (name.equals("-")) return new Checkout(/* current= */ previous, /* previous= */ current, known);
        return new Checkout(Set.of(name.startsWith("@") ? Branches.ANY : name), current, both(known, Set.of(name)));
    }

    Checkout on(Set<String> branches) {
        return new Checkout(branches, previous, known);
    }

    /** For a statement that may or may not have run. */
    Checkout or(Checkout other) {
        return new Checkout(both(current, other.current), both(previous, other.previous), both(known, other.known));
    }

    /** Only the repository knows whether a lone name after {@code git checkout} is a branch or a file. */
    boolean isSurelyABranch(String name) {
        return name.equals("-")
                || known.contains(name)
                || LIKE_A_BRANCH.matcher(name).matches();
    }

    private static Set<String> both(Set<String> first, Set<String> second) {
        Set<String> all = Sets.union(first, second).immutableCopy();
        return all.size() > MAX_POSSIBLE ? UNKNOWN : all;
    }
}
