package dev.nodgate.approval.authority;

import dev.nodgate.api.SettingView;
import dev.nodgate.approval.manifests.ManifestTable;
import dev.nodgate.approval.policies.PolicyTable;
import dev.nodgate.approval.switches.SettingResource;
import dev.nodgate.events.AuthoritySnapshot;
import dev.nodgate.kit.http.BearerToken;
import dev.nodgate.kit.http.Problem;
import dev.nodgate.kit.store.Database;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jboss.resteasy.reactive.RestHeader;
import org.jboss.resteasy.reactive.RestQuery;
import org.jdbi.v3.core.transaction.TransactionIsolationLevel;
import org.jspecify.annotations.Nullable;

/** Gives gates the authority, under a token that opens nothing else. */
@Path("/authority")
public class AuthorityResource {
    private final Database database;
    private final BearerToken token;

    AuthorityResource(Database database, @ConfigProperty(name = "nodgate.approval.authority-token") String token) {
        this.database = database;
        this.token = new BearerToken("NODGATE_APPROVAL_AUTHORITY_TOKEN", token);
    }

    /** Returns nothing (204) if the gate already has the current version. */
    @GET
    public @Nullable AuthoritySnapshot snapshot(
            @RestHeader("Authorization") @Nullable String authorization, @RestQuery @Nullable String have) {
        if (!token.isPresentedIn(authorization)) throw Problem.unauthorized("Only a gate may read this.");
        if (String.valueOf(database.read(AuthorityVersion::current)).equals(have)) return null;
        return database.read(handle -> handle.inTransaction(
                TransactionIsolationLevel.REPEATABLE_READ,
                sql -> new AuthoritySnapshot(
                        AuthorityVersion.current(sql),
                        PolicyTable.all(sql).stream()
                                .map(policy -> new AuthoritySnapshot.PolicyText(
                                        policy.name(), policy.version(), policy.source()))
                                .toList(),
                        SettingResource.all(sql).stream()
                                .map(SettingView::state)
                                .toList(),
                        ManifestTable.latest(sql))));
    }
}
