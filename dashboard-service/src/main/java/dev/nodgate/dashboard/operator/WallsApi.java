package dev.nodgate.dashboard.operator;

import dev.nodgate.api.ManifestView;
import dev.nodgate.api.Page;
import dev.nodgate.api.PlanView;
import dev.nodgate.api.SessionList;
import dev.nodgate.api.SessionView;
import dev.nodgate.api.SettingView;
import dev.nodgate.dashboard.backend.ApprovalService;
import dev.nodgate.dashboard.backend.AuditService;
import dev.nodgate.dashboard.pages.Pages;
import dev.nodgate.dashboard.signin.Needs;
import dev.nodgate.dashboard.signin.Role;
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
import org.eclipse.microprofile.rest.client.inject.RestClient;

@Path("/api/v1")
@Produces(MediaType.APPLICATION_JSON)
public class WallsApi {
    private final ApprovalService approvals;
    private final AuditService audit;

    WallsApi(@RestClient ApprovalService approvals, @RestClient AuditService audit) {
        this.approvals = approvals;
        this.audit = audit;
    }

    @GET
    @Path("/settings")
    @Operation(summary = "List the global switches")
    public Page<SettingView> settings() {
        return approvals.settings();
    }

    @PUT
    @Path("/settings/{key}")
    @Operation(summary = "Change a switch: the body has `enabled`, `names` or both")
    public SettingView set(String key, InputStream change) throws IOException {
        return approvals.set(key, change.readAllBytes());
    }

    @GET
    @Path("/sessions")
    @Operation(summary = "List sessions that are not closed, and the agents that call with none")
    public SessionList sessions(@BeanParam AgentQuery query) {
        Page<SessionView> page = approvals.sessions(query);
        return new SessionList(page.items(), page.next(), Pages.unlessDown(audit::outside));
    }

    @GET
    @Path("/plans")
    @Operation(summary = "List plans, newest first")
    public Page<PlanView> plans(@BeanParam AgentQuery query) {
        return approvals.plans(query);
    }

    @GET
    @Path("/plans/{id}")
    @Operation(summary = "Read one plan")
    public PlanView plan(String id) {
        return approvals.plan(id);
    }

    @POST
    @Needs(Role.APPROVER)
    @Path("/plans/{id}/decision")
    @Operation(
            summary = "Approve or deny: the body has `verdict`, and may have `reason`",
            description = "An approval issues the plan's manifest. 409: already_decided or expired.")
    public PlanView decide(String id, InputStream decision) throws IOException {
        return approvals.decidePlan(id, decision.readAllBytes());
    }

    @GET
    @Path("/manifests")
    @Operation(summary = "List scope manifests, newest first")
    public Page<ManifestView> manifests(@BeanParam AgentQuery query) {
        return approvals.manifests(query);
    }

    @POST
    @Path("/manifests")
    @Operation(
            summary = "Issue a manifest, in place of the agent's earlier one for that worktree",
            description =
                    "The body has `agent`, `worktree` and `paths`, and may have `scopes`, and `hours` (24) or `expires_at`.")
    public ManifestView issue(InputStream manifest) throws IOException {
        return approvals.issueManifest(manifest.readAllBytes());
    }

    @DELETE
    @Needs(Role.APPROVER)
    @Path("/manifests/{id}")
    @Operation(summary = "Revoke a manifest; the agent's writes there then ask")
    public ManifestView revoke(String id) {
        return approvals.revokeManifest(id);
    }
}
