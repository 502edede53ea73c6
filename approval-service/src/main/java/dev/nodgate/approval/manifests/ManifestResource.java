package dev.nodgate.approval.manifests;

import dev.nodgate.api.ManifestView;
import dev.nodgate.api.Page;
import dev.nodgate.approval.Lifetime;
import dev.nodgate.events.Bounds;
import dev.nodgate.kit.http.AgentQuery;
import dev.nodgate.kit.http.Caller;
import dev.nodgate.kit.http.FromDashboard;
import dev.nodgate.kit.http.Params;
import dev.nodgate.kit.http.Problem;
import dev.nodgate.kit.store.Database;
import dev.nodgate.kit.store.Store;
import dev.nodgate.policy.call.Body;
import dev.nodgate.policy.call.StrictJson;
import dev.nodgate.policy.walls.WallInput;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.UUID;

@Path("/manifests")
@FromDashboard
public class ManifestResource {
    private static final Duration LONGEST_LIFE = Duration.ofDays(30);

    private final Store store;
    private final Database database;
    private final Caller caller;

    ManifestResource(Store store, Database database, Caller caller) {
        this.store = store;
        this.database = database;
        this.caller = caller;
    }

    @GET
    public Page<ManifestView> list(@BeanParam AgentQuery query) {
        return ManifestTable.list(database, query);
    }

    @POST
    public ManifestView issue(byte[] json) {
        var body = new Body(StrictJson.STANDARD.parse(json))
                .withOnly("agent", "worktree", "paths", "scopes", "expires_at", "hours");
        String agent = WallInput.agent(body);
        String worktree = WallInput.worktree(body);
        var bounds = new Bounds(worktree, WallInput.paths(body, worktree), WallInput.scopes(body));
        Lifetime life = Lifetime.in(body, "hours", ChronoUnit.HOURS, ManifestTable.USUAL_LIFE, LONGEST_LIFE);
        String operator = caller.get().name();
        return store.changeAndWait(tx -> {
            Instant expiresAt = life.endFrom(tx.now());
            return ManifestTable.view(
                    tx.sql(),
                    ManifestTable.issue(tx, agent, bounds, expiresAt, operator, null)
                            .manifestId());
        });
    }

    /** One that has already ended is left as it is. */
    @DELETE
    @Path("/{id}")
    public ManifestView revoke(String id) {
        UUID manifestId = Params.id("a manifest", id);
        String operator = caller.get().name();
        return store.changeAndWait(tx -> {
            ManifestView.State status = ManifestTable.view(tx.sql(), manifestId).status();
            if (status == ManifestView.State.REPLACED) {
                throw new Problem(409, "replaced", "A newer manifest has replaced this one. Revoke that one.");
            }
            if (status == ManifestView.State.LIVE) ManifestTable.revoke(tx, manifestId, operator);
            return ManifestTable.view(tx.sql(), manifestId);
        });
    }
}
