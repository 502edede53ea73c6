package dev.nodgate.cli.watch;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.nodgate.cli.agents.Git;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * The last accepted state of each file, in a git index and object store of its own. The agent's commits, staging and
 * resets do not move it.
 */
final class Baseline implements AutoCloseable {
    private final Path home;
    private final Git git;
    private final Map<String, String> atStart;
    private final FileTime startedAt;
    private boolean warnedOfNames;

    Baseline(Git real, Path gitDirectory, Path ownFiles) throws IOException {
        home = Files.createTempDirectory(Files.createDirectories(ownFiles), "run-");
        Path info = Files.createDirectories(home.resolve("objects/info"));
        Path realObjects = real.directory()
                .resolve(real.tryLine("rev-parse", "--git-path", "objects").orElseThrow());
        Files.writeString(info.resolve("alternates"), realObjects + "\n");
        Path index = gitDirectory.resolve("index");
        // Its time is kept, because git judges by it which files to read again.
        if (Files.exists(index)) Files.copy(index, home.resolve("index"), StandardCopyOption.COPY_ATTRIBUTES);
        git = new Git(
                real.directory(),
                Map.of(
                        "GIT_INDEX_FILE",
                        home.resolve("index").toString(),
                        "GIT_OBJECT_DIRECTORY",
                        home.resolve("objects").toString(),
                        "GIT_LITERAL_PATHSPECS",
                        "1",
                        "GIT_CONFIG_PARAMETERS",
                        "'core.splitIndex=false' 'core.fsmonitor=false' 'core.safecrlf=false'"));
        startedAt = Files.getLastModifiedTime(info);
        // Git is told to look again at files that the user has told it to overlook.
        List<String> overlooked = git.records("ls-files", "-z", "-v").stream()
                .filter(entry -> !entry.startsWith("H") && exists(entry.substring(2)))
                .map(entry -> entry.substring(2))
                .toList();
        git.forPaths(overlooked, "update-index", "--no-assume-unchanged", "-z", "--stdin");
        git.forPaths(overlooked, "update-index", "--no-skip-worktree", "-z", "--stdin");
        git.forPaths(Blobs.unmerged(git), "update-index", "--add", "--remove", "-z", "--stdin");
        accept(changed());
        atStart = Blobs.inIndex(git);
    }

    /** Files that git ignores are left out, and so are other repositories inside this one. */
    Set<String> changed() {
        Set<String> changed =
                new TreeSet<>(git.records("ls-files", "-z", "--modified", "--others", "--exclude-standard"));
        if (changed.removeIf(path -> path.contains("\uFFFD")) && !warnedOfNames) {
            System.err.println("nodgate: files whose names are not UTF-8 cannot be watched.");
            warnedOfNames = true;
        }
        changed.removeIf(path -> path.endsWith("/") || exists(path + "/.git"));
        return changed;
    }

    void accept(Collection<String> paths) {
        Map<Boolean, List<String>> byPresence = paths.stream().collect(Collectors.partitioningBy(this::isFile));
        git.forPaths(byPresence.getOrDefault(false, List.of()), "update-index", "--force-remove", "-z", "--stdin");
        git.forPaths(
                byPresence.getOrDefault(true, List.of()).stream()
                        .filter(path -> Files.isReadable(file(path)) || Files.isSymbolicLink(file(path)))
                        .toList(),
                "update-index",
                "--add",
                "--remove",
                "--replace",
                "-z",
                "--stdin");
    }

    /** Each path's present content, as git would name it. One that is gone is left out. */
    Map<String, String> present(Collection<String> paths) throws IOException {
        Path scratch = home.resolve("scratch-index");
        Files.deleteIfExists(scratch);
        var environment = new HashMap<>(git.environment());
        environment.put("GIT_INDEX_FILE", scratch.toString());
        var other = new Git(git.directory(), environment);
        other.forPaths(
                paths.stream().filter(this::isFile).toList(),
                "update-index",
                "--add",
                "--remove",
                "--info-only",
                "-z",
                "--stdin");
        return Blobs.inIndex(other);
    }

    Map<String, String> accepted() {
        return Blobs.inIndex(git);
    }

    Map<String, String> atStart() {
        return atStart;
    }

    /** As a file is that was ignored until a change to the rules uncovered it. */
    boolean isUntouchedSinceStart(String path) throws IOException {
        return isFile(path)
                && ((FileTime) Files.getAttribute(file(path), "unix:ctime", LinkOption.NOFOLLOW_LINKS))
                                .compareTo(startedAt)
                        < 0;
    }

    /** It never overwrites: whatever has appeared at a path meanwhile makes it fail. */
    void restore(Collection<String> paths) {
        git.forPaths(paths, "checkout-index", "--index", "-z", "--stdin");
    }

    void copyTo(Path folder, Collection<String> paths) {
        git.forPaths(paths, "checkout-index", "--prefix=" + folder + "/", "-z", "--stdin");
    }

    /** False for what lies behind a symbolic link, which is not the worktree's. */
    boolean exists(String path) {
        Path file = file(path);
        for (Path parent = file.getParent();
                parent != null && !parent.equals(git.directory());
                parent = parent.getParent()) {
            if (Files.isSymbolicLink(parent)) return false;
        }
        return Files.exists(file, LinkOption.NOFOLLOW_LINKS);
    }

    boolean isFile(String path) {
        return exists(path) && (Files.isSymbolicLink(file(path)) || Files.isRegularFile(file(path)));
    }

    Path file(String path) {
        return git.directory().resolve(path);
    }

    @Override
    public void close() throws IOException {
        MoreFiles.deleteRecursively(home, RecursiveDeleteOption.ALLOW_INSECURE);
    }
}
