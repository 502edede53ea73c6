package dev.nodgate.approval.keys;

import dev.nodgate.api.KeyView;
import dev.nodgate.events.AgentKey;
import dev.nodgate.events.AuthorityEvent;
import dev.nodgate.events.json.Wire;
import dev.nodgate.kit.http.Problem;
import dev.nodgate.kit.store.Database;
import dev.nodgate.kit.store.Tx;
import java.util.List;
import java.util.UUID;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** The SQL for keys. One is stored as the key in force, with the events that made it so. */
public final class KeyTable {
    static final String SELECT = "select state from agent_keys";

    record Stored(
            AgentKey key,
            AuthorityEvent.KeyIssued issued,
            AuthorityEvent.@Nullable KeyRotated rotated,
            AuthorityEvent.@Nullable KeyRevoked revoked) {
        KeyView view(@Nullable String token) {
            return new KeyView(
                    key.id(),
                    issued.name(),
                    key.agents(),
                    key.owner(),
                    issued.operator(),
                    issued.at(),
                    rotated == null ? null : rotated.at(),
                    rotated == null ? null : rotated.oldWorksUntil(),
                    revoked == null ? null : revoked.operator(),
                    revoked == null ? null : revoked.at(),
                    token);
        }
    }

    private KeyTable() {}

    public static List<AgentKey> live(Handle sql) {
        return sql.select(SELECT + " where not revoked")
                .map(Database.json(Stored.class))
                .map(Stored::key)
                .list();
    }

    static Stored existing(Handle sql, UUID id) {
        return sql.select(SELECT + " where id = ?", id)
                .map(Database.json(Stored.class))
                .findOne()
                .orElseThrow(() -> Problem.notFound("No key has this id."));
    }

    static Stored save(Tx tx, Stored stored, AuthorityEvent change) {
        tx.sql()
                .execute(
                        "insert into agent_keys values (?, ?, ?) on conflict (id) do update set revoked = excluded.revoked, state = excluded.state",
                        stored.key().id(),
                        stored.revoked() != null,
                        Wire.bytes(stored));
        tx.publish(change);
        return stored;
    }
}
