package dev.nodgate.cli.watch;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import com.google.common.collect.Sets;
import dev.nodgate.cli.agents.Git;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells what a merge, a checkout or a stash has brought from what the agent wrote, even if it has committed that. */
final class History {
    private static final List<String> UNFINISHED =
            List.of("MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD", "SQUASH_MSG", "rebase-merge", "rebase-apply");
    private static final Pattern OWN_COMMIT = Pattern.compile("(\\p{XDigit}+) commit(?: \\((?:amend|initial)\\))?:.*");
    private static final String MOST_RECENT = "200";
    private static final int MAX_LOOK_UPS = 50_000;
    private static final Duration ABANDONED_LOCK = Duration.ofSeconds(20);

    private final Git git;
    private final Path gitDirectory;
    private final Set<String> knownCommits;
    private final Map<String, String> headAtStart;
    private final Map<String, String> stagedAtStart;
    private final List<String> tipsAtStart;
    /** Paths in the agent's new commits, which have not been judged since. */
    private final Set<String> justCommitted = new HashSet<>();
    /** What was committed and then reverted. Checking it out again does not make it git's doing. */
    private final SetMultimap<String, Optional<String>> rejected = HashMultimap.create();

    History(Git git, Path gitDirectory) {
        this.git = git;
        this.gitDirectory = gitDirectory;
        knownCommits = new HashSet<>(ownCommits());
        headAtStart = Blobs.inHead(git);
        stagedAtStart = Blobs.inIndex(git);
        tipsAtStart = tips();
    }

    /** Files are half checked out while git holds its lock. */
    boolean isGitAtWork() {
        long lockedAt = gitDirectory.resolve("index.lock").toFile().lastModified();
        return System.currentTimeMillis() - lockedAt < ABANDONED_LOCK.toMillis();
    }

    /** Call it just after listing the changed paths. */
    void catchUp(Set<String> changed) {
        justCommitted.retainAll(changed);
        for (String commit : ownCommits()) {
            if (knownCommits.contains(commit)) continue;
            justCommitted.addAll(
                    git.records("diff-tree", "-r", "-z", "--root", "--name-only", "--no-commit-id", commit));
            knownCommits.add(commit);
        }
    }

    /** Those of the paths that are as git left them. */
    Set<String> brought(Set<String> paths, Map<String, String> present, Map<String, String> atStart) {
        Map<String, String> head = Blobs.inHead(git);
        boolean merging = UNFINISHED.stream().anyMatch(name -> Files.exists(gitDirectory.resolve(name)));
        Map<String, String> staged = merging ? Blobs.inIndex(git) : head;
        Set<String> brought = asInAnotherBranch(paths, present, head);
        brought.addAll(Sets.intersection(paths, Blobs.unmerged(git)));
        for (String path : paths) {
            var content = Optional.ofNullable(present.get(path));
            var committed = Optional.ofNullable(head.get(path));
            if (justCommitted.contains(path)) rejected.put(path, committed);
            if (rejected.containsEntry(path, content)) continue;
            // A stash puts the user's edit back on top of a newer file, which gives a content that nothing else has.
            boolean editRebased = isUsersOwn(path, atStart.get(path))
                    && content.isPresent()
                    && !rejected.containsKey(path)
                    && !Objects.equals(head.get(path), headAtStart.get(path));
            if (editRebased || content.equals(committed) || content.equals(Optional.ofNullable(staged.get(path))))
                brought.add(path);
        }
        return brought;
    }

    /** Whether this content was in the worktree, uncommitted, when the run started. */
    boolean isUsersOwn(String path, @Nullable String blobAtStart) {
        return blobAtStart != null && !blobAtStart.equals(headAtStart.get(path));
    }

    /** Whether a stash or a commit has taken the user's uncommitted content in since. */
    boolean hasKept(String path, String blob) {
        if (blob.equals(stagedAtStart.get(path))) return !tips().equals(tipsAtStart);
        return git.tryLine("cat-file", "-e", Blobs.idOf(blob)).isPresent();
    }

    boolean isCommitted(String path) {
        return justCommitted.contains(path);
    }

    /** As after a squash, a cherry-pick that does not commit, or popping an older stash. */
    private Set<String> asInAnotherBranch(Set<String> paths, Map<String, String> present, Map<String, String> head) {
        List<String> files = paths.stream()
                .filter(path -> present.containsKey(path)
                        && !path.contains("\n")
                        && !Objects.equals(present.get(path), headAtStart.get(path)))
                .filter(path -> justCommitted.contains(path) || !Objects.equals(present.get(path), head.get(path)))
                .limit(MAX_LOOK_UPS / Math.max(1, tipsAtStart.size()))
                .toList();
        String questions = files.stream()
                .flatMap(path -> tipsAtStart.stream().map(tip -> tip + ":" + path + "\n"))
                .collect(joining());
        List<String> answers = git.run(questions, "cat-file", "--batch-check=%(objectname)")
                .lines()
                .toList();
        return IntStream.range(0, answers.size())
                .filter(i -> Blobs.idOf(requireNonNull(present.get(files.get(i / tipsAtStart.size()))))
                        .equals(answers.get(i)))
                .mapToObj(i -> files.get(i / tipsAtStart.size()))
                .collect(Collectors.toCollection(HashSet::new));
    }

    private List<String> tips() {
        return Stream.of(
                        git.tryLine(
                                "for-each-ref",
                                "--format=%(objectname)",
                                "--sort=-committerdate",
                                "--count=" + MOST_RECENT,
                                "refs/heads",
                                "refs/remotes"),
                        git.tryLine("stash", "list", "--format=%H"))
                .flatMap(Optional::stream)
                .flatMap(String::lines)
                .distinct()
                .toList();
    }

    private List<String> ownCommits() {
        return git
                .tryLine(
                        "log",
                        "--walk-reflogs",
                        "--no-show-signature",
                        "--format=%H %gs",
                        "-n",
                        MOST_RECENT,
                        "HEAD",
                        "--")
                .stream()
                .flatMap(String::lines)
                .map(OWN_COMMIT::matcher)
                .filter(Matcher::matches)
                .map(entry -> entry.group(1))
                .toList();
    }
}
