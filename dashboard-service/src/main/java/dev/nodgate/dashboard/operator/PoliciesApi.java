package dev.nodgate.dashboard.operator;

import dev.nodgate.api.PolicyList;
import dev.nodgate.api.PolicyView;
import dev.nodgate.dashboard.backend.ApprovalService;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.io.IOException;
import java.io.InputStream;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.rest.client.inject.RestClient;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/policies")
@Produces(MediaType.APPLICATION_JSON)
public class PoliciesApi {
    private final ApprovalService approvals;

    PoliciesApi(@RestClient ApprovalService approvals) {
        this.approvals = approvals;
    }

    @GET
    @Operation(summary = "List the policies in force")
    public PolicyList list(@RestQuery @Nullable String cursor, @RestQuery @Nullable String limit) {
        return approvals.policies(cursor, limit);
    }

    @GET
    @Path("/{name}")
    @Operation(summary = "Read a policy's current version")
    public PolicyView get(String name) {
        return approvals.policy(name);
    }

    @PUT
    @Path("/{name}")
    @Operation(
            summary = "Publish a new version; the body is the policy file",
            description = "400 invalid_policy names the line and cause, and the old version stays.")
    public PolicyView apply(String name, InputStream file) throws IOException {
        return approvals.applyPolicy(name, file.readAllBytes());
    }

    @DELETE
    @Path("/{name}")
    @Operation(summary = "Take a policy out of force")
    public void delete(String name) {
        approvals.deletePolicy(name);
    }
}
