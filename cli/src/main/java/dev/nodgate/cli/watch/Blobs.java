package dev.nodgate.cli.watch;

import com.google.common.base.Splitter;
import dev.nodgate.cli.agents.Git;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Lists files with the mode and id by which git knows their content. */
final class Blobs {
    private Blobs() {}

    static Map<String, String> inIndex(Git git) {
        return parse(git.records("ls-files", "-z", "--stage"), 1);
    }

    static Set<String> unmerged(Git git) {
        return parse(git.records("ls-files", "-z", "--unmerged"), 1).keySet();
    }

    /** Empty before the first commit. */
    static Map<String, String> inHead(Git git) {
        return git.tryLine("rev-parse", "-q", "--verify", "HEAD")
                .map(head -> parse(git.records("ls-tree", "-r", "-z", head), 2))
                .orElse(Map.of());
    }

    static String idOf(String blob) {
        return blob.substring(blob.indexOf(' ') + 1);
    }

    private static Map<String, String> parse(List<String> entries, int idColumn) {
        var blobs = new HashMap<String, String>();
        for (String entry : entries) {
            int tab = entry.indexOf('\t');
            List<String> columns = Splitter.on(' ').splitToList(entry.substring(0, tab));
            blobs.put(entry.substring(tab + 1), columns.get(0) + " " + columns.get(idColumn));
        }
        return blobs;
    }
}
