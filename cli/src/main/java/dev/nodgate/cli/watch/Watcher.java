package dev.nodgate.cli.watch;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import com.google.common.io.MoreFiles;
import dev.nodgate.cli.AgentClient;
import dev.nodgate.cli.agents.Git;
import dev.nodgate.events.VisibleText;
import dev.nodgate.events.json.Wire;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Compares a worktree with its baseline. A change that the gate accepts joins the baseline. Any other is moved aside,
 * which loses nothing even if it is still being written, and the baseline's version is put back.
 */
public final class Watcher implements AutoCloseable {
    private static final DateTimeFormatter STAMP =
            DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmss.SSS'Z'").withZone(ZoneOffset.UTC);

    private record Reverted(
            AgentClient.Stray stray, @Nullable Path savedAs) {}

    private final AgentClient gate;
    private final Path worktree;
    private final Path saved;
    private final Baseline baseline;
    private final History history;
    private final Queue<Reverted> unreported = new ArrayDeque<>();
    private Set<String> strayBefore = Set.of();

    public Watcher(AgentClient gate, Path worktree) throws IOException {
        this.gate = gate;
        this.worktree = worktree;
        var git = new Git(worktree, Map.of());
        Path gitDirectory =
                Path.of(git.run("", "rev-parse", "--absolute-git-dir").stripTrailing());
        // Not in a linked worktree's own git directory, which goes when that worktree is removed.
        saved = worktree.resolve(git.tryLine("rev-parse", "--git-common-dir").orElseThrow())
                .normalize()
                .resolve("nodgate/reverted");
        history = new History(git, gitDirectory);
        baseline = new Baseline(git, gitDirectory, requireNonNull(saved.getParent()));
    }

    /** A path is reverted only when two rounds in a row find it, since git moves HEAD a moment after the files. */
    public void round(boolean isLast) throws IOException {
        if (!Files.exists(worktree) || (!isLast && history.isGitAtWork())) return;
        Set<String> changed = baseline.changed();
        history.catchUp(changed);
        Map<String, AgentClient.Stray> strays = new TreeMap<>(
                Maps.uniqueIndex(gate.outOfBounds(worktree, List.copyOf(changed)), AgentClient.Stray::path));
        if (!strays.isEmpty()) strays.keySet().removeAll(notTheAgents(strays.keySet()));
        baseline.accept(Sets.difference(changed, strays.keySet()));
        Set<String> confirmed = isLast
                ? strays.keySet()
                : Sets.intersection(strays.keySet(), strayBefore).immutableCopy();
        strayBefore = Set.copyOf(Sets.difference(strays.keySet(), confirmed));
        if (!confirmed.isEmpty())
            revert(Maps.filterKeys(strays, confirmed::contains).values());
        while (!unreported.isEmpty()) {
            gate.reportReverted(
                    unreported.element().stray(), unreported.element().savedAs());
            unreported.remove();
        }
    }

    private Set<String> notTheAgents(Set<String> paths) throws IOException {
        Map<String, String> present = baseline.present(paths);
        Set<String> others = history.brought(paths, present, baseline.atStart());
        keepUsersWork(others);
        for (String path : paths) {
            // As when a stash brings back what the user had changed.
            boolean isAsAtStart = present.containsKey(path)
                    && Objects.equals(present.get(path), baseline.atStart().get(path));
            boolean wasIgnored = !baseline.atStart().containsKey(path) && baseline.isUntouchedSinceStart(path);
            if (isAsAtStart || wasIgnored || holdsOnlyPermissions(path)) others.add(path);
        }
        return others;
    }

    /** Going back to HEAD is not git's doing where it wipes out the user's uncommitted work. If git has kept that, so do we. */
    private void keepUsersWork(Set<String> brought) {
        Map<String, String> accepted = baseline.accepted();
        var copies = new ArrayList<String>();
        for (String path : List.copyOf(brought)) {
            String own = baseline.atStart().get(path);
            if (own == null || !history.isUsersOwn(path, own) || !own.equals(accepted.get(path))) continue;
            if (history.hasKept(path, own)) copies.add(path);
            else brought.remove(path);
        }
        baseline.copyTo(saved.resolveSibling("uncommitted").resolve(STAMP.format(Instant.now())), copies);
    }

    /** Claude Code itself writes here when its user says "don't ask again". */
    private boolean holdsOnlyPermissions(String path) {
        if (!path.equals(".claude/settings.local.json")) return false;
        try {
            return Wire.mapper()
                    .readTree(baseline.file(path).toFile())
                    .propertyStream()
                    .allMatch(setting -> setting.getKey().equals("permissions"));
        } catch (IOException e) {
            return false;
        }
    }

    /** Everything is moved aside first, since a file may stand where a directory was. */
    private void revert(Collection<AgentClient.Stray> strays) throws IOException {
        Path folder = saved.resolve(STAMP.format(Instant.now()));
        var moved = new ArrayDeque<Reverted>();
        Set<String> tracked = baseline.accepted().keySet();
        try {
            for (AgentClient.Stray stray : ImmutableList.copyOf(strays).reverse())
                moved.push(new Reverted(stray, moveAside(stray.path(), folder)));
            baseline.restore(strays.stream()
                    .map(AgentClient.Stray::path)
                    .filter(tracked::contains)
                    .toList());
        } finally {
            moved.stream()
                    .filter(reverted -> reverted.savedAs() != null
                            || baseline.exists(reverted.stray().path()))
                    .forEach(this::announce);
        }
    }

    private void announce(Reverted reverted) {
        unreported.add(reverted);
        String path = reverted.stray().path();
        String message = "nodgate: reverted " + path + " (" + reverted.stray().rule() + ")."
                + (history.isCommitted(path) ? " A commit still holds the change." : "")
                + (reverted.savedAs() == null ? "" : " It is saved as " + reverted.savedAs());
        System.err.println(VisibleText.of(message).replace("\n", "\\n"));
    }

    private @Nullable Path moveAside(String path, Path folder) throws IOException {
        if (!baseline.exists(path)) return null;
        Path copy = folder.resolve(path);
        // A directory's files may be there already.
        if (Files.exists(copy, LinkOption.NOFOLLOW_LINKS)) copy = folder.resolve(path + ".rest");
        MoreFiles.createParentDirectories(copy);
        return Files.move(baseline.file(path), copy);
    }

    @Override
    public void close() throws IOException {
        baseline.close();
    }
}
