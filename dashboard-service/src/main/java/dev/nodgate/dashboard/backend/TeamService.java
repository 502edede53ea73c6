package dev.nodgate.dashboard.backend;

import dev.nodgate.api.GrantRequest;
import dev.nodgate.api.GrantView;
import dev.nodgate.api.KeyView;
import dev.nodgate.api.Page;
import dev.nodgate.api.SharedTokenView;
import dev.nodgate.events.Freeze;
import dev.nodgate.kit.http.AgentQuery;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.rest.client.annotation.RegisterClientHeaders;
import org.eclipse.microprofile.rest.client.inject.RegisterRestClient;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** The approval service's keys, grants and freezes. */
@RegisterRestClient(configKey = "approval")
@RegisterClientHeaders(Vouching.ToApproval.class)
public interface TeamService {
    @GET
    @Path("/keys")
    Page<KeyView> keys(@RestQuery @Nullable String cursor, @RestQuery @Nullable String limit);

    @POST
    @Path("/keys")
    KeyView issueKey(byte[] key);

    @POST
    @Path("/keys/{id}/rotation")
    KeyView rotateKey(@RestPath String id, byte[] rotation);

    @DELETE
    @Path("/keys/{id}")
    KeyView revokeKey(@RestPath String id);

    @GET
    @Path("/shared-token")
    SharedTokenView sharedToken();

    @PUT
    @Path("/shared-token")
    SharedTokenView setSharedToken(byte[] change);

    @GET
    @Path("/grants")
    Page<GrantView> grants(@BeanParam AgentQuery query);

    @GET
    @Path("/grants/drafts/{id}")
    GrantRequest draftGrant(@RestPath String id);

    @POST
    @Path("/grants")
    GrantView issueGrant(byte[] grant);

    @DELETE
    @Path("/grants/{id}")
    GrantView revokeGrant(@RestPath String id);

    @GET
    @Path("/freezes")
    Page<Freeze> freezes();

    @PUT
    @Path("/freezes/{agent}")
    Freeze freeze(@RestPath String agent, byte[] reason);

    @DELETE
    @Path("/freezes/{agent}")
    Freeze lift(@RestPath String agent);
}
