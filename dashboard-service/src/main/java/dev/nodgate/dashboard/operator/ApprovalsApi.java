package dev.nodgate.dashboard.operator;

import dev.nodgate.api.ApprovalView;
import dev.nodgate.api.DecisionBody;
import dev.nodgate.api.GrantRequest;
import dev.nodgate.api.Page;
import dev.nodgate.api.QueueSummary;
import dev.nodgate.api.SlackMessageView;
import dev.nodgate.dashboard.backend.ApprovalService;
import dev.nodgate.dashboard.backend.NotifyService;
import dev.nodgate.dashboard.backend.TeamService;
import dev.nodgate.dashboard.signin.Needs;
import dev.nodgate.dashboard.signin.Role;
import dev.nodgate.kit.http.ApprovalQuery;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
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

@Path("/api/v1/approvals")
@Produces(MediaType.APPLICATION_JSON)
public class ApprovalsApi {
    private final ApprovalService approvals;
    private final NotifyService notifications;
    private final TeamService team;

    ApprovalsApi(
            @RestClient ApprovalService approvals,
            @RestClient NotifyService notifications,
            @RestClient TeamService team) {
        this.team = team;
        this.approvals = approvals;
        this.notifications = notifications;
    }

    @GET
    @Operation(summary = "List requests: pending ones soonest deadline first, others newest first")
    public Page<ApprovalView> list(@BeanParam ApprovalQuery query) {
        return approvals.approvals(query);
    }

    @GET
    @Path("/{id}")
    @Operation(summary = "Read one request, by its action's id")
    public ApprovalView get(String id) {
        return approvals.approval(id);
    }

    @GET
    @Path("/summary")
    @Operation(summary = "Count the pending requests")
    public QueueSummary summary() {
        return approvals.queueSummary();
    }

    @POST
    @Needs(Role.APPROVER)
    @Path("/{id}/decision")
    @Operation(
            summary = "Approve, edit and approve, or deny",
            description = "409: already_decided, expired or payload_changed; for an edit, also edit_blocked or masked.")
    @RequestBody(
            content =
                    @Content(
                            mediaType = MediaType.APPLICATION_JSON,
                            schema = @Schema(implementation = DecisionBody.class)))
    public ApprovalView decide(String id, InputStream decision) throws IOException {
        return approvals.decide(id, decision.readAllBytes());
    }

    @GET
    @Path("/{id}/slack-message")
    @Operation(summary = "Read the Block Kit message built for a request")
    public SlackMessageView slackMessage(String id) {
        return notifications.slackMessage(id);
    }

    @GET
    @Path("/{id}/grant-draft")
    @Operation(
            summary = "Draft a grant for calls like this request's; nothing is saved",
            description = "409: masked or needs_quorum.")
    public GrantRequest draftGrant(String id) {
        return team.draftGrant(id);
    }
}
