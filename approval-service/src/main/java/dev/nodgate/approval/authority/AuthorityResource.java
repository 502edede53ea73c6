package dev.nodgate.approval.authority;

import dev.nodgate.events.AuthoritySnapshot;
import dev.nodgate.kit.http.BearerToken;
import dev.nodgate.kit.http.FromDashboard;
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
    private final CurrentAuthority authority;
    private final BearerToken token;

    AuthorityResource(
            Database database,
            CurrentAuthority authority,
            @ConfigProperty(name = "nodgate.approval.authority-token") String token) {
        this.database = database;
        this.authority = authority;
        this.token = new BearerToken("NODGATE_APPROVAL_AUTHORITY_TOKEN", token);
    }

    /** Returns nothing (204) if the gate already has the current version. */
    @GET
    public @Nullable AuthoritySnapshot snapshot(
            @RestHeader("Authorization") @Nullable String authorization, @RestQuery @Nullable String have) {
        if (!token.isPresentedIn(authorization)) throw Problem.unauthorized("Only a gate may read this.");
        if (String.valueOf(database.read(AuthorityVersion::current)).equals(have)) return null;
        return authority.snapshot();
    }

    /** For a replay. */
    @GET
    @Path("/today")
    @FromDashboard
    public AuthoritySnapshot today() {
        return authority.snapshot();
    }
}
