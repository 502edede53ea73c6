package dev.nodgate.approval.authority;

import dev.nodgate.approval.ApprovalSettings;
import dev.nodgate.events.AuthoritySnapshot;
import dev.nodgate.kit.http.BearerToken;
import dev.nodgate.kit.http.FromDashboard;
import dev.nodgate.kit.http.Problem;
import dev.nodgate.kit.store.Database;
import dev.nodgate.kit.store.Store;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import org.jboss.resteasy.reactive.RestHeader;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** Gives gates the authority, under a token that opens nothing else. */
@Path("/authority")
public class AuthorityResource {
    private final Database database;
    private final Store store;
    private final CurrentAuthority authority;
    private final BearerToken token;

    AuthorityResource(Database database, CurrentAuthority authority, Store store, ApprovalSettings settings) {
        this.database = database;
        this.authority = authority;
        this.store = store;
        token = new BearerToken("NODGATE_APPROVAL_AUTHORITY_TOKEN", settings.authorityToken());
    }

    /** Returns nothing (204) if the gate already has the current version. */
    @GET
    public @Nullable AuthoritySnapshot snapshot(
            @RestHeader("Authorization") @Nullable String authorization, @RestQuery @Nullable String have) {
        if (!token.isPresentedIn(authorization)) throw Problem.unauthorized("Only a gate may read this.");
        store.settleAnyRestore();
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
