package dev.nodgate.cli.watch;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import dev.nodgate.cli.agents.Git;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells what a merge or a checkout has brought from what the agent wrote, even if it has committed that. */
final class History {
    private static final List<String> UNFINISHED =
            List.of("MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD", "SQUASH_MSG", "rebase-merge", "rebase-apply");
    private static final Pattern OWN_COMMIT = Pattern.compile("(\\p{XDigit}+) commit(?: \\((?:amend|initial)\\))?:.*");
    private static final int REFLOG_ENTRIES = 200;
    private static final Duration ABANDONED_LOCK = Duration.ofSeconds(20);

    private final Git git;
    private final Path gitDirectory;
    private final Set<String> knownCommits;
    /** Paths in the agent's new commits, which have not been judged since. */
    private final Set<String> justCommitted = new HashSet<>();
    /** What was committed and then reverted. Checking it out again does not make it git's doing. */
    private final SetMultimap<String, Optional<String>> rejected = HashMultimap.create();

    History(Git git, Path gitDirectory) {
        this.git = git;
        this.gitDirectory = gitDirectory;
        knownCommits = new HashSet<>(ownCommits());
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
    Set<String> brought(Set<String> paths, Map<String, String> present) {
        Map<String, String> head = Blobs.inHead(git);
        boolean merging = UNFINISHED.stream().anyMatch(name -> Files.exists(gitDirectory.resolve(name)));
        Map<String, String> staged = merging ? Blobs.inIndex(git) : head;
        Set<String> conflicts = Blobs.unmerged(git);
        var brought = new HashSet<String>();
        for (String path : paths) {
            var content = Optional.ofNullable(present.get(path));
            if (justCommitted.contains(path)) rejected.put(path, Optional.ofNullable(head.get(path)));
            boolean isGits = content.equals(Optional.ofNullable(head.get(path)))
                    || content.equals(Optional.ofNullable(staged.get(path)));
            if (conflicts.contains(path) || (isGits && !rejected.containsEntry(path, content))) brought.add(path);
        }
        return brought;
    }

    boolean isCommitted(String path) {
        return justCommitted.contains(path);
    }

    private List<String> ownCommits() {
        return git
                .tryLine(
                        "log",
                        "--walk-reflogs",
                        "--no-show-signature",
                        "--format=%H %gs",
                        "-n",
                        String.valueOf(REFLOG_ENTRIES),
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
