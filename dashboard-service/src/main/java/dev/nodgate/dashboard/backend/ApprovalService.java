package dev.nodgate.dashboard.backend;

import dev.nodgate.api.ApprovalView;
import dev.nodgate.api.KnownOperator;
import dev.nodgate.api.ManifestView;
import dev.nodgate.api.Page;
import dev.nodgate.api.PlanView;
import dev.nodgate.api.PolicyList;
import dev.nodgate.api.PolicyView;
import dev.nodgate.api.QueueSummary;
import dev.nodgate.api.SessionView;
import dev.nodgate.api.SettingView;
import dev.nodgate.api.SlackUserView;
import dev.nodgate.api.Trial;
import dev.nodgate.events.AuthoritySnapshot;
import dev.nodgate.events.json.Json;
import dev.nodgate.kit.http.AgentQuery;
import dev.nodgate.kit.http.ApprovalQuery;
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

@RegisterRestClient(configKey = "approval")
@RegisterClientHeaders(Vouching.ToApproval.class)
public interface ApprovalService {
    @GET
    @Path("/approvals")
    Page<ApprovalView> approvals(@BeanParam ApprovalQuery query);

    @GET
    @Path("/approvals/{id}")
    ApprovalView approval(@RestPath String id);

    @POST
    @Path("/approvals/{id}/decision")
    ApprovalView decide(@RestPath String id, byte[] decision);

    @GET
    @Path("/approvals/summary")
    QueueSummary queueSummary();

    @GET
    @Path("/policies/{name}/versions")
    Page<PolicyView> policyVersions(
            @RestPath String name, @RestQuery @Nullable String cursor, @RestQuery @Nullable String limit);

    @GET
    @Path("/policies/{name}/vars")
    Json policyVars(@RestPath String name);

    @PUT
    @Path("/policies/{name}/vars/{key}")
    PolicyView setVar(@RestPath String name, @RestPath String key, byte[] value);

    @POST
    @Path("/policies/{name}/versions/{version}/restore")
    PolicyView restorePolicy(@RestPath String name, @RestPath String version);

    @POST
    @Path("/policy-trials")
    Trial tryCall(byte[] call);

    @GET
    @Path("/policies")
    PolicyList policies(@RestQuery @Nullable String cursor, @RestQuery @Nullable String limit);

    @GET
    @Path("/policies/{name}")
    PolicyView policy(@RestPath String name);

    @PUT
    @Path("/policies/{name}")
    PolicyView applyPolicy(@RestPath String name, @RestQuery @Nullable String replaces, byte[] file);

    @DELETE
    @Path("/policies/{name}")
    void deletePolicy(@RestPath String name);

    @GET
    @Path("/settings")
    Page<SettingView> settings();

    @PUT
    @Path("/settings/{key}")
    SettingView set(@RestPath String key, byte[] change);

    @GET
    @Path("/sessions")
    Page<SessionView> sessions(@BeanParam AgentQuery query);

    @GET
    @Path("/plans")
    Page<PlanView> plans(@BeanParam AgentQuery query);

    @GET
    @Path("/plans/{id}")
    PlanView plan(@RestPath String id);

    @POST
    @Path("/plans/{id}/decision")
    PlanView decidePlan(@RestPath String id, byte[] decision);

    @GET
    @Path("/manifests")
    Page<ManifestView> manifests(@BeanParam AgentQuery query);

    @POST
    @Path("/manifests")
    ManifestView issueManifest(byte[] manifest);

    @DELETE
    @Path("/manifests/{id}")
    ManifestView revokeManifest(@RestPath String id);

    @PUT
    @Path("/operators/me")
    void signedIn(@RestQuery boolean mayDecide);

    @POST
    @Path("/operators/demotions")
    void demote(@RestQuery String name);

    @GET
    @Path("/operators")
    Page<KnownOperator> operators(@RestQuery @Nullable String cursor, @RestQuery @Nullable String limit);

    @GET
    @Path("/slack-users")
    Page<SlackUserView> slackUsers(@RestQuery @Nullable String cursor, @RestQuery @Nullable String limit);

    @POST
    @Path("/slack-users")
    SlackUserView mapSlackUser(byte[] mapping);

    @DELETE
    @Path("/slack-users/{workspace}/{user}")
    SlackUserView unmapSlackUser(@RestPath String workspace, @RestPath String user);

    @GET
    @Path("/authority/today")
    AuthoritySnapshot authority();
}
