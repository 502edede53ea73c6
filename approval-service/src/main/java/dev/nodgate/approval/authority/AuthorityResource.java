package dev.nodgate.approval.policies;

import dev.nodgate.events.AuthoritySnapshot;
import dev.nodgate.kit.http.BearerToken;
import dev.nodgate.kit.http.Problem;
import dev.nodgate.kit.store.Database;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jboss.resteasy.reactive.RestHeader;
import org.jboss.resteasy.reactive.RestQuery;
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
        long version = database.read(PolicyTable::authorityVersion);
        if (String.valueOf(version).equals(have)) return null;
        return new AuthoritySnapshot(
                version,
                database.read(sql -> PolicyTable.asOf(sql, version)).stream()
                        .map(policy ->
                                new AuthoritySnapshot.PolicyText(policy.name(), policy.version(), policy.source()))
                        .toList());
    }
}
