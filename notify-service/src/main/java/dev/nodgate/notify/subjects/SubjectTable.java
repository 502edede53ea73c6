package dev.nodgate.notify.subjects;

import dev.nodgate.events.json.Wire;
import dev.nodgate.kit.store.Database;
import dev.nodgate.kit.store.StateRows;
import dev.nodgate.kit.store.Tx;
import java.util.Optional;
import java.util.UUID;
import org.jdbi.v3.core.Handle;

/** The SQL for subjects. */
public final class SubjectTable {
    public static final StateRows<Subject> ROWS = new StateRows<>("subjects", Subject.class);

    private SubjectTable() {}

    public static Optional<Subject> find(Handle sql, UUID id) {
        return sql.select("select state from subjects where id = ? and state is not null", id)
                .map(Database.json(Subject.class))
                .findOne();
    }

    static void save(Tx tx, Subject subject) {
        ROWS.written(tx, subject.id(), subject);
        tx.defer(
                "insert into subjects values (?, ?, null) on conflict (id) do update set state = excluded.state, ended_at = case when ? then now() end",
                subject.id(),
                Wire.bytes(subject),
                subject.ending() != null);
    }

    static void markSelftest(Tx tx, UUID id) {
        tx.sql().execute("insert into subjects values (?, null, now()) on conflict do nothing", id);
    }

    static boolean isSelftest(Handle sql, UUID id) {
        return sql.select("select exists (select from subjects where id = ? and state is null)", id)
                .mapTo(boolean.class)
                .one();
    }
}
