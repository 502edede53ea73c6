package dev.nodgate.dashboard.operator;

import dev.nodgate.api.GrantRequest;
import dev.nodgate.api.GrantView;
import dev.nodgate.api.KeyView;
import dev.nodgate.api.Page;
import dev.nodgate.api.SharedTokenView;
import dev.nodgate.dashboard.backend.TeamService;
import dev.nodgate.dashboard.signin.Needs;
import dev.nodgate.dashboard.signin.Role;
import dev.nodgate.events.Freeze;
import dev.nodgate.kit.http.AgentQuery;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.io.IOException;
import java.io.InputStream;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.eclipse.microprofile.rest.client.inject.RestClient;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/api/v1")
@Produces(MediaType.APPLICATION_JSON)
public class TeamApi {
    private final TeamService team;

    TeamApi(@RestClient TeamService team) {
        this.team = team;
    }

    @GET
    @Path("/keys")
    @Operation(summary = "List agent keys, newest first")
    public Page<KeyView> keys(@RestQuery @Nullable String cursor, @RestQuery @Nullable String limit) {
        return team.keys(cursor, limit);
    }

    @POST
    @Path("/keys")
    @Operation(
            summary = "Issue a key; only this answer has its `token`",
            description = "The body has `agents`, and may have `name` and `owner` (you).")
    public KeyView issueKey(InputStream key) throws IOException {
        return team.issueKey(key.readAllBytes());
    }

    @POST
    @Path("/keys/{id}/rotation")
    @Operation(summary = "Give a key a new `token`; the old one works for `overlap_minutes` more (0)")
    public KeyView rotateKey(String id, InputStream rotation) throws IOException {
        return team.rotateKey(id, rotation.readAllBytes());
    }

    @DELETE
    @Path("/keys/{id}")
    @Operation(summary = "Revoke a key")
    public KeyView revokeKey(String id) {
        return team.revokeKey(id);
    }

    @GET
    @Path("/shared-token")
    @Operation(summary = "Learn whether the gate takes calls that bring no key")
    public SharedTokenView sharedToken() {
        return team.sharedToken();
    }

    @PUT
    @Path("/shared-token")
    @Operation(summary = "Turn the shared token on or off: the body has `enabled`")
    public SharedTokenView setSharedToken(InputStream change) throws IOException {
        return team.setSharedToken(change.readAllBytes());
    }

    @GET
    @Path("/grants")
    @Operation(summary = "List standing grants, newest first")
    public Page<GrantView> grants(@BeanParam AgentQuery query) {
        return team.grants(query);
    }

    @POST
    @Path("/grants")
    @Needs(Role.APPROVER)
    @Operation(summary = "Issue a grant")
    @RequestBody(
            content =
                    @Content(
                            mediaType = MediaType.APPLICATION_JSON,
                            schema = @Schema(implementation = GrantRequest.class)))
    public GrantView issueGrant(InputStream grant) throws IOException {
        return team.issueGrant(grant.readAllBytes());
    }

    @DELETE
    @Path("/grants/{id}")
    @Needs(Role.APPROVER)
    @Operation(summary = "Revoke a grant")
    public GrantView revokeGrant(String id) {
        return team.revokeGrant(id);
    }

    @GET
    @Path("/freezes")
    @Operation(summary = "List the freezes in force")
    public Page<Freeze> freezes() {
        return team.freezes();
    }

    @PUT
    @Path("/freezes/{agent}")
    @Needs(value = Role.APPROVER, orEmergency = true)
    @Operation(summary = "Freeze an agent, or with a star many: the body has `reason`")
    public Freeze freeze(String agent, InputStream reason) throws IOException {
        return team.freeze(agent, reason.readAllBytes());
    }

    @DELETE
    @Path("/freezes/{agent}")
    @Operation(summary = "Lift a freeze")
    public Freeze lift(String agent) {
        return team.lift(agent);
    }
}
