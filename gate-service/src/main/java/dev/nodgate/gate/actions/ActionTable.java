package dev.nodgate.gate.actions;

import dev.nodgate.events.Status;
import dev.nodgate.events.Step;
import dev.nodgate.events.json.Wire;
import dev.nodgate.gate.waiting.Waiters;
import dev.nodgate.kit.http.Problem;
import dev.nodgate.kit.store.Plain;
import dev.nodgate.kit.store.StateRows;
import dev.nodgate.kit.store.Tx;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** The SQL for actions. */
public final class ActionTable {
    static final String NAME = "actions";

    public static final StateRows<Action> ROWS = new StateRows<>(NAME, Action.class);

    private ActionTable() {}

    public static void insert(Tx tx, Action action, String repeatKey) {
        write(
                tx,
                "insert into actions (status, due_at, denied_at, ended_at, state, id, owner, repeat_key) values (?, ?, ?, ?, ?, ?, ?, ?)",
                action,
                action.owner(),
                repeatKey);
        if (action.status() == Status.PENDING) Precedents.in(tx).opened(action.owner());
    }

    /** Stores the step's state, publishes its events and wakes the action's waiters. */
    static Action save(Tx tx, Action before, Step<Action> step) {
        Action after = step.state();
        if (after.status() != before.status()) {
            write(
                    tx,
                    "update actions set status = ?, due_at = ?, denied_at = ?, ended_at = ?, state = ? where id = ? and status = ?",
                    after,
                    before.status().word());
            if (before.status() == Status.PENDING) {
                Precedents.in(tx).forget();
                Waiters.wakeAtCommit(tx, NAME, after.id());
            }
        }
        step.events().forEach(tx::publish);
        return after;
    }

    private static void write(Tx tx, String statement, Action action, Object... more) {
        Action.Decision denial = action.status() == Status.DENIED ? action.decision() : null;
        // A freeze says nothing about the call itself, which may be asked again once it is lifted.
        Instant deniedAt = denial == null || denial.byFreeze() ? null : denial.at();
        Stream<@Nullable Object> state = Stream.of(
                action.status().word(),
                action.dueAt(),
                deniedAt,
                action.dueAt() == null ? tx.now() : null,
                Wire.bytes(action),
                action.id());
        tx.defer(statement, Stream.concat(state, Stream.of(more)).toArray());
        ROWS.written(tx, action.id(), action);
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

    static List<Action> select(Handle sql, String condition, Object... arguments) {
        return Plain.records(sql, Action.class, "select state from actions where " + condition, arguments);
    }

    static Problem unknown() {
        return Problem.notFound("No request has this id. Only calls that went to people can be looked up.");
    }
}
