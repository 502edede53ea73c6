package dev.nodgate.audit.search;

import dev.nodgate.api.Page;
import dev.nodgate.audit.log.Segments;
import dev.nodgate.audit.log.StoredLine;
import dev.nodgate.kit.http.Listing;
import dev.nodgate.kit.http.Params;
import dev.nodgate.kit.store.Database;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import org.jdbi.v3.core.Handle;

/** Finds a page of entries, newest first: in the leaves that are not yet indexed, and then segment by segment. */
final class Search {
    private final Handle sql;
    private final Filter filter;
    private final int wanted;
    private final List<Long> found = new ArrayList<>();

    private Search(Handle sql, Filter filter, int wanted) {
        this.sql = sql;
        this.filter = filter;
        this.wanted = wanted;
    }

    static Page<StoredLine> page(Database database, Filter filter) {
        int limit = Listing.limit(filter.query().limit());
        long before = Params.number("cursor", filter.query().cursor(), 0, Long.MAX_VALUE, Long.MAX_VALUE);
        Long[] seqs =
                database.read(handle -> handle.inTransaction(sql -> new Search(sql, filter, limit + 1).below(before)));
        return StoredLine.read(
                database, new Listing(StoredLine.SELECT).where("seq = any (?)", (Object) seqs), "seq desc", limit);
    }

    private Long[] below(long before) {
        // The best plan depends on how common the values are.
        sql.execute("set local plan_cache_mode = force_custom_plan");
        long sealed = filter.query().actionId() == null ? Segments.sealed(sql) : 0;
        collect(filter.onLeaves("select seq from leaves")
                .where("seq >= ? and seq < ?", sealed * Segments.SIZE, before));
        if (found.size() < wanted && sealed > 0) searchSegments(Math.min(sealed - 1, before / Segments.SIZE), before);
        return found.toArray(Long[]::new);
    }

    private void searchSegments(long newest, long before) {
        var inPeriod = new TreeSet<>(filter.inTime(new Listing("select segment from segments"), "first_at", "last_at")
                .where("segment <= ?", newest)
                .query(sql, "")
                .mapTo(long.class)
                .list());
        for (Long next = inPeriod.floor(newest); next != null && found.size() < wanted; ) {
            Long segment = filter.inTime(filter.onFields("select max(segment) from postings"), "first_at", "last_at")
                    .where("segment between ? and ?", inPeriod.first(), next)
                    .query(sql, "")
                    .mapTo(Long.class)
                    .one();
            if (segment == null) return;
            collect(filter.onLeaves("select seq from postings, unnest(seqs, times) entry (seq, at)")
                    .where("segment = ? and seq < ?", segment, before));
            next = inPeriod.lower(segment);
        }
    }

    private void collect(Listing seqs) {
        found.addAll(seqs.query(sql, "order by seq desc limit " + (wanted - found.size()))
                .mapTo(long.class)
                .list());
    }
}
