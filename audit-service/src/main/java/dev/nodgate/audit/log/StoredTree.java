package dev.nodgate.audit.log;

import dev.nodgate.evidence.BadEvidence;
import dev.nodgate.evidence.tree.Frontier;
import dev.nodgate.evidence.tree.Subtrees;
import java.util.HashMap;
import java.util.Map;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.PreparedBatch;

/** The tree in the database: its edge, and each subtree of a tile or more. Smaller ones are hashed from the leaves when needed. */
public final class StoredTree implements Subtrees {
    private static final int TILE_LEVEL = 8;

    private final Handle sql;
    private final Map<Long, Map<Long, byte[]>> tiles = new HashMap<>();

    public StoredTree(Handle sql) {
        this.sql = sql;
    }

    public static Frontier edge(Handle sql) {
        return sql.select("select size, edge from tree")
                .map((row, context) -> Frontier.restore(row.getLong(1), row.getBytes(2)))
                .one();
    }

    /** Hashes the leaves in the transaction that stores them, so that there is no moment in which one could be swapped. */
    static void grow(Handle sql, Frontier tree, Iterable<Entry> entries) {
        try (PreparedBatch nodes = sql.prepareBatch("insert into subtrees values (?, ?, ?)")) {
            for (Entry entry : entries) {
                tree.add(entry.leaf(), (level, index, hash) -> {
                    if (level >= TILE_LEVEL) nodes.add(level, index, hash);
                });
            }
            if (nodes.size() > 0) nodes.execute();
        }
        sql.execute("update tree set size = ?, edge = ?", tree.size(), tree.save());
    }

    @Override
    public byte[] hash(int level, long index) {
        if (level >= TILE_LEVEL) {
            return sql.select("select hash from subtrees where level = ? and position = ?", level, index)
                    .mapTo(byte[].class)
                    .findOne()
                    .orElseThrow(() -> new BadEvidence("A stored part of the tree is missing."));
        }
        long first = index << level;
        Map<Long, byte[]> leaves = tiles.computeIfAbsent(first >> TILE_LEVEL, this::readTile);
        var subtree = new Frontier();
        for (long seq = first; seq < first + (1L << level); seq++) {
            byte[] leaf = leaves.get(seq);
            if (leaf == null) throw new BadEvidence("Entry " + seq + " is missing.");
            subtree.add(leaf);
        }
        return subtree.root();
    }

    private Map<Long, byte[]> readTile(long tile) {
        return sql.select(
                        "select seq, leaf from leaves where seq >= ? and seq < ?",
                        tile << TILE_LEVEL,
                        (tile + 1) << TILE_LEVEL)
                .map((row, context) -> Map.entry(row.getLong(1), row.getBytes(2)))
                .collectToMap(Map.Entry::getKey, Map.Entry::getValue);
    }
}
