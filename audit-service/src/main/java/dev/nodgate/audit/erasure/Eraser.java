package dev.nodgate.audit.erasure;

import dev.nodgate.audit.log.Notes;
import dev.nodgate.audit.log.Segments;
import dev.nodgate.evidence.log.Leaf;
import dev.nodgate.kit.store.Database;
import dev.nodgate.kit.store.Store;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Deletes content and logs that, in one transaction. */
@Singleton
public class Eraser {
    /** Small enough that the log waits well under a second for each. */
    static final int BATCH = 10_000;

    private final Store store;
    private final Database database;

    Eraser(Store store, Database database) {
        this.store = store;
        this.database = database;
    }

    /** Returns how many still had their content. */
    int erase(List<Long> seqs, @Nullable String operator, String reason) {
        return store.changeAndWait(tx -> {
            List<Long> erased = tx.sql()
                    .select(
                            "with gone as (delete from contents where seq = any (?) returning seq) select seq from gone order by seq",
                            (Object) seqs.toArray(Long[]::new))
                    .mapTo(long.class)
                    .list();
            if (!erased.isEmpty()) Notes.erased(tx, operator, spans(erased), reason);
            return erased.size();
        });
    }

    /** Policies' texts and the reasons for erasures stay, since verdicts cannot be understood without them. */
    public void eraseOlderThan(Duration age) {
        Instant cutoff = Instant.now().minus(age);
        long end = database.read(sql -> sql.select("""
                        select (coalesce(max(segment) filter (where first_at < ?), -1) + 1), coalesce(max(segment) + 1, 0) from segments""", cutoff)
                .map((row, context) ->
                        row.getLong(1) == row.getLong(2) ? Long.MAX_VALUE : row.getLong(1) * Segments.SIZE)
                .one());
        for (long from = 0; ; ) {
            long start = from;
            List<Long> due = database.read(sql -> sql.select("""
                            select seq from contents where seq >= ? and seq < ? and (
                              select at < ? and type not like 'policy.%' and type <> ? from leaves where seq = contents.seq)
                            order by seq limit ?""", start, end, cutoff, Leaf.ERASURE, BATCH)
                    .mapTo(long.class)
                    .list());
            if (due.isEmpty()) return;
            erase(due, null, "It is older than the retention period, " + age + ".");
            from = due.get(due.size() - 1) + 1;
        }
    }

    private static List<Leaf.Span> spans(List<Long> ascending) {
        var spans = new ArrayList<Leaf.Span>();
        for (long seq : ascending) {
            boolean continues = !spans.isEmpty() && spans.get(spans.size() - 1).last() == seq - 1;
            spans.add(new Leaf.Span(continues ? spans.remove(spans.size() - 1).first() : seq, seq));
        }
        return spans;
    }
}
