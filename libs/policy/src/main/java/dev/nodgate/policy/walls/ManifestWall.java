package dev.nodgate.policy.walls;

import com.google.common.collect.Iterables;
import dev.nodgate.events.Manifest;
import dev.nodgate.events.Tier;
import dev.nodgate.policy.effects.Effects;
import dev.nodgate.policy.effects.PathPattern;
import dev.nodgate.policy.effects.Site;
import dev.nodgate.policy.effects.Target;
import dev.nodgate.policy.effects.Use;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/** One agent's manifests, at one time. */
public record ManifestWall(List<Manifest> manifests, Instant now) {
    public static final String RULE = "scope-manifest";
    public static final String ENDED_RULE = "scope-manifest-ended";
    private static final int MAX_PATHS_NAMED = 20;

    /** Hosts keep their own plans and memory here, with the agent's file tools. */
    private static final List<String> HOSTS_NOTES =
            List.of("~/.claude/plans/*.md", "~/.claude/projects/*/memory/**", "~/.gemini/tmp/*/**/*.md");

    public List<String> scopes(Site site) {
        return manifests.stream()
                .filter(manifest ->
                        manifest.isLive(now) && manifest.bounds().worktree().equals(site.worktree()))
                .flatMap(manifest -> manifest.bounds().scopes().stream())
                .toList();
    }

    /** Whether a manifest that has ended would have kept this write out. Its ending must not let it in. */
    public boolean usedToExclude(Site site, Target write) {
        return binding(site, write).stream()
                .anyMatch(manifest -> !manifest.isLive(now) && !allows(patterns(manifest, site), write));
    }

    void check(Effects effects, List<Breach> breaches) {
        if (manifests.isEmpty()) return;
        Site site = effects.site();
        var resolved = new HashMap<UUID, List<String>>();
        for (Target target : effects.targets()) {
            if (!target.use().writes()) continue;
            // Nothing is stricter, and a manifest may have many patterns.
            if (!breaches.isEmpty() && breaches.get(breaches.size() - 1).tier() == Tier.BLOCK) return;
            if (site.worktree() == null) {
                breaches.add(new Breach(
                        Tier.APPROVE,
                        RULE,
                        "This agent has a scope manifest, and the call gives no context.worktree."));
            }
            for (Manifest manifest : binding(site, target)) {
                judge(manifest, resolved.computeIfAbsent(manifest.id(), id -> patterns(manifest, site)), target)
                        .ifPresent(breaches::add);
            }
        }
    }

    /** The manifest of the innermost worktree that holds the path; failing that, those of where the agent works. */
    private List<Manifest> binding(Site site, Target write) {
        return manifests.stream()
                .filter(manifest -> Site.contains(manifest.bounds().worktree(), write.path()))
                .max(Comparator.comparingInt(
                        manifest -> manifest.bounds().worktree().length()))
                .map(List::of)
                .orElseGet(() -> manifests.stream()
                        .filter(manifest -> site.roots().stream()
                                .anyMatch(
                                        root -> Site.contains(manifest.bounds().worktree(), root)))
                        .toList());
    }

    private Optional<Breach> judge(Manifest manifest, List<String> patterns, Target write) {
        if (!manifest.isLive(now)) {
            String ending = manifest.revoked() ? "was revoked" : "has expired";
            return Optional.of(new Breach(
                    Tier.APPROVE,
                    ENDED_RULE,
                    "The scope manifest for this worktree " + ending + ". Submit a new plan."));
        }
        if (allows(patterns, write)) return Optional.empty();
        List<String> paths = manifest.bounds().paths();
        String allowed = String.join(", ", Iterables.limit(paths, MAX_PATHS_NAMED))
                + (paths.size() > MAX_PATHS_NAMED ? " and more" : "");
        if (PathPattern.hasWildcard(write.path())
                && patterns.stream().anyMatch(pattern -> PathPattern.mayOverlap(pattern, write.path()))) {
            return Optional.of(new Breach(
                    Tier.APPROVE, RULE, "It may write outside the scope manifest, which allows: " + allowed + "."));
        }
        return Optional.of(new Breach(
                Tier.BLOCK,
                RULE,
                "It writes outside the scope manifest, which allows: " + allowed + ". Submit a new plan for more."));
    }

    private static List<String> patterns(Manifest manifest, Site site) {
        return Stream.concat(manifest.bounds().paths().stream(), HOSTS_NOTES.stream())
                .map(path -> site.resolve(manifest.bounds().worktree(), path))
                .toList();
    }

    private static boolean allows(List<String> patterns, Target write) {
        boolean wholeTree = write.use().isTree() && !PathPattern.looksLikeAFile(write.path());
        String path = wholeTree ? Site.join(write.path(), "**") : write.path();
        return patterns.stream()
                .anyMatch(pattern -> PathPattern.covers(pattern, path)
                        || (write.use() == Use.MAKE_DIRECTORY && PathPattern.mayHold(path, pattern)));
    }
}
