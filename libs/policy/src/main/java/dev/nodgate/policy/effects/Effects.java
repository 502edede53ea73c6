package dev.nodgate.policy.effects;

import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What has been found in one call. */
public final class Effects {
    private static final int MAX_TARGETS = 2000;
    private static final int MAX_PATH_LENGTH = 1024;
    private static final Pattern STREAM =
            Pattern.compile("/dev/(null|zero|u?random|tty|std(in|out|err)|fd/\\d+|(tcp|udp)/.*)");

    private final Site site;
    private final Set<String> commands = new LinkedHashSet<>();
    private final Set<Target> targets = new LinkedHashSet<>();
    private final Set<String> pushes = new LinkedHashSet<>();
    private final Set<Trait> traits = EnumSet.noneOf(Trait.class);
    private @Nullable String unclear;

    public Effects(Site site) {
        this.site = site;
    }

    public void runs(String command) {
        commands.add(command);
    }

    public void touches(String path, Use use) {
        if (path.startsWith("/dev/") && STREAM.matcher(path).matches()) return;
        if (path.length() > MAX_PATH_LENGTH) {
            if (use.mayChange()) markUnclear("a path is longer than " + MAX_PATH_LENGTH + " characters");
        } else if (targets.size() >= MAX_TARGETS) {
            markUnclear("it names more than " + MAX_TARGETS + " paths");
        } else {
            var target = new Target(path, use);
            targets.add(target);
            if (use.writes() && target.isAnywhere()) markUnclear("its text does not say where it writes");
        }
    }

    /** The branch may have wildcards. */
    public void pushesTo(String branch) {
        pushes.add(branch);
    }

    public void add(Trait trait) {
        traits.add(trait);
    }

    /** Keeps the first cause. */
    public void markUnclear(String cause) {
        if (unclear == null) unclear = cause;
    }

    public Site site() {
        return site;
    }

    public Set<String> commands() {
        return Collections.unmodifiableSet(commands);
    }

    public Set<Target> targets() {
        return Collections.unmodifiableSet(targets);
    }

    public Set<String> pushes() {
        return Collections.unmodifiableSet(pushes);
    }

    public Set<Trait> traits() {
        return Collections.unmodifiableSet(traits);
    }

    public @Nullable String unclear() {
        return unclear;
    }

    /** The paths that are used in some way, in their short form. */
    public List<String> paths(Predicate<Use> way) {
        return targets.stream()
                .filter(target -> way.test(target.use()))
                .map(target -> site.shorten(target.path()))
                .distinct()
                .toList();
    }
}
