package dev.nodgate.dashboard.operator;

import dev.nodgate.api.Page;
import dev.nodgate.api.ReplayRequest;
import dev.nodgate.api.ShadowCount;
import dev.nodgate.dashboard.backend.ApprovalService;
import dev.nodgate.dashboard.backend.AuditService;
import dev.nodgate.dashboard.backend.UnreadRefusal;
import dev.nodgate.dashboard.signin.Needs;
import dev.nodgate.dashboard.signin.Role;
import dev.nodgate.kit.http.ExportFormat;
import dev.nodgate.kit.http.Params;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.StreamingOutput;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.rest.client.inject.RestClient;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/api/v1")
public class ReplayApi {
    private static final int MAX_DAYS = 90;

    private final ApprovalService approvals;
    private final AuditService audit;

    ReplayApi(@RestClient ApprovalService approvals, @RestClient AuditService audit) {
        this.approvals = approvals;
        this.audit = audit;
    }

    @POST
    @Path("/policy-replays")
    @Needs(Role.READER)
    @Produces(MediaType.WILDCARD)
    @Operation(
            summary = "Try a policy on the last `days` (7) of recorded calls; the body is the policy file",
            description =
                    "The answer is JSON Lines of `done` and `total`. The last line has the `report`, or a `failure`.")
    public Response replay(@RestQuery @Nullable String days, InputStream file) throws IOException {
        var request = new ReplayRequest(
                file.readAllBytes(), (int) Params.number("days", days, 1, MAX_DAYS, 7), approvals.authority());
        try {
            InputStream lines = audit.replay(request);
            return Response.ok((StreamingOutput) out -> relay(lines, out), ExportFormat.JSONL.mediaType())
                    .build();
        } catch (UnreadRefusal refusal) {
            throw refusal.read();
        }
    }

    @GET
    @Path("/reports/shadow")
    @Produces(MediaType.APPLICATION_JSON)
    @Operation(summary = "Count what shadow policies, or one `policy`, would have said in the last `days` (7)")
    public Page<ShadowCount> shadow(@RestQuery @Nullable String policy, @RestQuery @Nullable String days) {
        return audit.shadow(policy, days);
    }

    /** Each line at once, or there would be no progress to show. */
    private static void relay(InputStream lines, OutputStream out) throws IOException {
        try (lines) {
            for (int next = lines.read(); next >= 0; next = lines.read()) {
                out.write(next);
                if (next == '\n') out.flush();
            }
        }
    }
}
