package dev.nodgate.approval.authority;

import dev.nodgate.api.SettingView;
import dev.nodgate.approval.freezes.FreezeResource;
import dev.nodgate.approval.grants.GrantTable;
import dev.nodgate.approval.keys.KeyTable;
import dev.nodgate.approval.keys.SharedTokenResource;
import dev.nodgate.approval.manifests.ManifestTable;
import dev.nodgate.approval.policies.PolicyTable;
import dev.nodgate.approval.switches.SettingResource;
import dev.nodgate.events.AuthoritySnapshot;
import dev.nodgate.kit.store.Database;
import dev.nodgate.policy.Rulebook;
import jakarta.inject.Singleton;
import java.util.List;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.transaction.TransactionIsolationLevel;
import org.jspecify.annotations.Nullable;

/** Gathers the authority from its tables. */
@Singleton
public class CurrentAuthority {
    private final Database database;
    private volatile @Nullable Rulebook compiled;

    CurrentAuthority(Database database) {
        this.database = database;
    }

    AuthoritySnapshot snapshot() {
        return database.read(
                handle -> handle.inTransaction(TransactionIsolationLevel.REPEATABLE_READ, CurrentAuthority::snapshot));
    }

    /** Inside a change. It is compiled again only when it has changed. */
    public Rulebook rulebook(Handle sql) {
        Rulebook held = compiled;
        if (held != null && held.version() == AuthorityVersion.current(sql)) return held;
        Rulebook fresh = Rulebook.of(snapshot(sql), List.of());
        // A version that this very transaction made may yet be rolled back, and its number used again.
        if (fresh.version() == database.read(AuthorityVersion::current)) compiled = fresh;
        return fresh;
    }

    private static AuthoritySnapshot snapshot(Handle sql) {
        return new AuthoritySnapshot(
                AuthorityVersion.current(sql),
                PolicyTable.all(sql).stream()
                        .map(policy ->
                                new AuthoritySnapshot.PolicyText(policy.name(), policy.version(), policy.source()))
                        .toList(),
                SettingResource.all(sql).stream().map(SettingView::state).toList(),
                ManifestTable.latest(sql),
                SharedTokenResource.current(sql).enabled(),
                KeyTable.live(sql),
                GrantTable.inForce(sql),
                FreezeResource.recent(sql));
    }
}
