package dev.nodgate.audit.reports;

import static java.util.Objects.requireNonNull;

import dev.nodgate.audit.log.LogWriter;
import dev.nodgate.events.json.Wire;
import dev.nodgate.evidence.log.Leaf;
import dev.nodgate.evidence.report.Story;
import dev.nodgate.kit.store.Database;
import dev.nodgate.kit.store.Plain;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.PreparedBatch;

/** Keeps the story of each action that reports care about, so that a report need not read the automatic ones. */
@Singleton
public class Stories {
    private static final int BATCH = 50_000;

    /** A story is told afresh from all its leaves, so the order in which they arrive makes no difference. */
    private static final String TOUCHED = """
            select distinct action_id from leaves fresh
            where seq >= ? and seq < ? and action_id is not null and case type
              when 'action.judged' then outcome = 'pending' or action_id in (select action_id from stories where unmatched_at is not null)
              when 'action.reported' then not exists (
                select from leaves where action_id = fresh.action_id and outcome = 'allowed' and agent || '' = fresh.agent)
              else type not in ('approval.queued', 'action.violated') end""";

    private final Database database;

    Stories(Database database) {
        this.database = database;
    }

    public void catchUp() {
        long size = database.read(LogWriter::size);
        while (database.read(Stories::position) < size) database.exclusively("stories", Stories::advance);
    }

    void forEach(Instant from, Instant to, Consumer<Story> reader) {
        database.read(handle -> handle.inTransaction(sql -> sql.select(
                        "select story from stories where (at >= ? and at < ?) or (unmatched_at >= ? and unmatched_at < ?)",
                        from,
                        to,
                        from,
                        to)
                .setFetchSize(5000)
                .map(Database.json(Story.class))
                .forEachWithCount(reader)));
    }

    private static long advance(Handle sql) {
        long from = position(sql);
        long to = Math.min(from + BATCH, LogWriter.size(sql));
        UUID[] touched = sql.select(TOUCHED, from, to).mapTo(UUID.class).list().toArray(UUID[]::new);
        if (touched.length > 0) retell(sql, touched);
        sql.execute("update story_position set next_seq = ?", to);
        return to;
    }

    private static void retell(Handle sql, UUID[] actions) {
        Map<UUID, List<Leaf>> leaves = sql.select(
                        "select leaf from unnest(?) action (id), lateral (select leaf from leaves where action_id = id offset 0) own",
                        (Object) actions)
                .map(Database.json(Leaf.class))
                .collect(Collectors.groupingBy(leaf -> requireNonNull(leaf.actionId())));
        sql.execute("delete from stories where action_id = any (?)", (Object) actions);
        try (PreparedBatch insert = sql.prepareBatch("insert into stories values (?, ?, ?, ?)")) {
            leaves.forEach((id, own) -> Story.of(id, own)
                    .ifPresent(story -> insert.bind(0, id)
                            .bind(1, story.at())
                            .bindByType(2, story.unmatchedAt(), Instant.class)
                            .bind(3, Wire.bytes(story))
                            .add()));
            if (insert.size() > 0) insert.execute();
        }
    }

    private static long position(Handle sql) {
        return Plain.number(sql, "select next_seq from story_position");
    }
}
