package dev.nodgate.gate.actions;

import dev.nodgate.events.Status;
import dev.nodgate.events.Step;
import dev.nodgate.events.json.Wire;
import dev.nodgate.kit.http.Problem;
import dev.nodgate.kit.store.Database;
import dev.nodgate.kit.store.Tx;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.SqlStatement;

/** The SQL for actions. */
public final class ActionTable {
    /** Carries the id of each action whose status changed to every replica, at commit. */
    static final String CHANNEL = "gate_actions";

    private ActionTable() {}

    /** The repeat key is the same for the same call in the same run. */
    public static void insert(Tx tx, Action action, String repeatKey) {
        bindState(tx.sql().createUpdate("""
                        insert into actions values
                        (:id, :owner, :repeatKey, :status, :dueAt, :deniedAt, :endedAt, :state)"""), action, tx.now())
                .bind("owner", action.owner())
                .bind("repeatKey", repeatKey)
                .execute();
    }

    /** Stores the step's state, publishes its events and wakes the action's waiters. */
    static Action save(Tx tx, Action before, Step<Action> step) {
        Action after = step.state();
        if (after.status() != before.status()) {
            int changed = bindState(tx.sql().createQuery("""
                            update actions
                            set status = :status, due_at = :dueAt, denied_at = :deniedAt, ended_at = :endedAt, state = :state
                            where id = :id and status = :before
                            returning pg_notify(:channel, id::text)"""), after, tx.now())
                    .bind("before", before.status().word())
                    .bind("channel", CHANNEL)
                    .mapTo(String.class)
                    .list()
                    .size();
            if (changed != 1) throw new IllegalStateException(before.id() + " is not " + before.status());
        }
        step.events().forEach(tx::publish);
        return after;
    }

    private static <S extends SqlStatement<S>> S bindState(S statement, Action action, Instant now) {
        Action.Decision denial = action.status() == Status.DENIED ? action.decision() : null;
        // A freeze says nothing about the call itself, which may be asked again once it is lifted.
        if (denial != null && denial.byFreeze()) denial = null;
        return statement
                .bind("id", action.id())
                .bind("status", action.status().word())
                .bindByType("dueAt", action.dueAt(), Instant.class)
                .bindByType("deniedAt", denial == null ? null : denial.at(), Instant.class)
                .bindByType("endedAt", action.dueAt() == null ? now : null, Instant.class)
                .bind("state", Wire.bytes(action));
    }

    public static Optional<Action> find(Handle sql, UUID id) {
        return select(sql, "id = ?", id).stream().findFirst();
    }

    public static Optional<Action> deniedSince(Handle sql, String repeatKey, Instant since) {
        return select(sql, "repeat_key = ? and denied_at > ? order by denied_at desc limit 1", repeatKey, since)
                .stream()
                .findFirst();
    }

    public static Optional<Action> pending(Handle sql, String owner, String repeatKey) {
        return select(sql, "owner = ? and status = 'pending' and repeat_key = ?", owner, repeatKey).stream()
                .findFirst();
    }

    static List<Action> due(Handle sql, int limit) {
        return select(sql, "due_at <= now() order by due_at limit ?", limit);
    }

    static List<Action> open(Handle sql) {
        return select(sql, "due_at is not null");
    }

    static List<Action> approved(Handle sql) {
        return select(sql, "due_at is not null and status = 'approved'");
    }

    static List<Action> notPending(Handle sql, Collection<UUID> ids) {
        return select(sql, "id = any (?) and status <> 'pending'", (Object) ids.toArray(UUID[]::new));
    }

    public static int countPending(Handle sql, String owner) {
        return sql.select("select count(*) from actions where owner = ? and status = 'pending'", owner)
                .mapTo(int.class)
                .one();
    }

    private static List<Action> select(Handle sql, String condition, Object... arguments) {
        return sql.select("select state from actions where " + condition, arguments)
                .map(Database.json(Action.class))
                .list();
    }

    static Problem unknown() {
        return Problem.notFound("No request has this id. Only calls that went to people can be looked up.");
    }
}
