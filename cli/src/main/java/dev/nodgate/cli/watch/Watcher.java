package dev.nodgate.cli.watch;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import com.google.common.io.MoreFiles;
import dev.nodgate.cli.AgentClient;
import dev.nodgate.cli.Failure;
import dev.nodgate.cli.agents.Git;
import dev.nodgate.events.VisibleText;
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
                Path.of(git.tryLine("rev-parse", "--absolute-git-dir").orElseThrow());
        // Not in a linked worktree's own git directory, which goes when that worktree is removed.
        saved = worktree.resolve(git.tryLine("rev-parse", "--git-common-dir").orElseThrow())
                .normalize()
                .resolve("nodgate/reverted");
        history = new History(git, gitDirectory);
        baseline = new Baseline(git, gitDirectory);
    }

    /** A path is reverted only when two rounds in a row find it, since git moves HEAD a moment after the files. */
    public void round(boolean isLast) throws IOException {
        if (!isLast && history.isGitAtWork()) return;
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
        Set<String> others = history.brought(paths, present);
        for (String path : paths) {
            // As when a stash brings back what the user had changed.
            boolean isAsAtStart = present.containsKey(path)
                    && Objects.equals(present.get(path), baseline.atStart().get(path));
            if (isAsAtStart || (!baseline.atStart().containsKey(path) && baseline.isUntouchedSinceStart(path)))
                others.add(path);
        }
        return others;
    }

    /** Everything is moved aside first, since a file may stand where a directory was. */
    private void revert(Collection<AgentClient.Stray> strays) throws IOException {
        Path folder = saved.resolve(STAMP.format(Instant.now()));
        var moved = new ArrayList<Reverted>();
        for (AgentClient.Stray stray : ImmutableList.copyOf(strays).reverse())
            moved.add(new Reverted(stray, moveAside(stray.path(), folder)));
        Set<String> tracked = baseline.accepted().keySet();
        var failures = new ArrayList<String>();
        for (Reverted reverted : Lists.reverse(moved)) {
            String path = reverted.stray().path();
            try {
                if (tracked.contains(path)) baseline.restore(path);
            } catch (Failure e) {
                failures.add(e.getMessage());
                if (reverted.savedAs() == null) continue;
            }
            unreported.add(reverted);
            System.err.println(VisibleText.of(
                    "nodgate: reverted " + path + " (" + reverted.stray().rule() + ")."
                            + (reverted.savedAs() == null ? "" : " The change is saved as " + reverted.savedAs())
                            + (history.isCommitted(path) ? " A commit still holds it." : "")));
        }
        if (!failures.isEmpty()) throw new Failure(failures.get(0));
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
