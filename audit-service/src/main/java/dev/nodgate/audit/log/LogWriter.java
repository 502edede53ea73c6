package dev.nodgate.audit.log;

import com.google.common.collect.Iterables;
import dev.nodgate.evidence.tree.Frontier;
import dev.nodgate.kit.store.Plain;
import dev.nodgate.kit.store.Tx;
import java.util.List;
import org.jdbi.v3.core.Handle;

/** Appends entries. Changes never overlap, so the log is numbered from 0 with no gaps. */
public final class LogWriter {
    private LogWriter() {}

    public static long size(Handle sql) {
        return Plain.number(sql, "select size from tree");
    }

    public static void append(Tx tx, List<List<Entry>> records) {
        Frontier tree = StoredTree.edge(tx.sql());
        long seq = tree.size();
        var leaves = new BinaryCopy();
        var contents = new BinaryCopy();
        for (Entry entry : Iterables.concat(records)) {
            Entry.Facets facets = entry.facets();
            leaves.row(11)
                    .bigint(seq)
                    .time(facets.at())
                    .uuid(facets.actionId())
                    .text(facets.type())
                    .text(facets.agent())
                    .text(facets.tool())
                    .text(facets.outcome())
                    .text(facets.rule())
                    .text(facets.operator())
                    .bytes(entry.leaf())
                    .bool(facets.inSession());
            contents.row(2).bigint(seq).bytes(entry.content());
            seq++;
        }
        leaves.into("leaves", tx.sql());
        contents.into("contents", tx.sql());
        StoredTree.grow(tx.sql(), tree, Iterables.concat(records));
    }
}
