package dev.nodgate.dashboard.operator;

import dev.nodgate.api.Page;
import dev.nodgate.api.PolicyList;
import dev.nodgate.api.PolicyView;
import dev.nodgate.dashboard.backend.ApprovalService;
import dev.nodgate.dashboard.lemonade.Seller;
import dev.nodgate.events.json.Json;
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
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/policies")
@Produces(MediaType.APPLICATION_JSON)
public class PoliciesApi {
    private final ApprovalService approvals;
    private final Seller demo;

    PoliciesApi(@RestClient ApprovalService approvals, Seller demo) {
        this.approvals = approvals;
        this.demo = demo;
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
            description = "400 invalid_policy names the line and cause, and the old version stays. "
                    + "With `replaces`, 409 policy_changed unless that version (0 for none) is in force.")
    public PolicyView apply(String name, @RestQuery @Nullable String replaces, InputStream file) throws IOException {
        return approvals.applyPolicy(demo.unlocked(name), replaces, file.readAllBytes());
    }

    @DELETE
    @Path("/{name}")
    @Operation(summary = "Take a policy out of force")
    public void delete(String name) {
        approvals.deletePolicy(demo.unlocked(name));
    }

    @GET
    @Path("/{name}/versions")
    @Operation(summary = "List who published what, newest first; a deletion has an empty source")
    public Page<PolicyView> versions(
            String name, @RestQuery @Nullable String cursor, @RestQuery @Nullable String limit) {
        return approvals.policyVersions(name, cursor, limit);
    }

    @POST
    @Path("/{name}/versions/{version}/restore")
    @Operation(summary = "Roll back, by publishing an old version's text as a new version")
    public PolicyView restore(String name, String version) {
        return approvals.restorePolicy(demo.unlocked(name), version);
    }

    @GET
    @Path("/{name}/vars")
    @Operation(summary = "Read a policy's vars")
    public Json vars(String name) {
        return approvals.policyVars(name);
    }

    @PUT
    @Path("/{name}/vars/{key}")
    @Operation(summary = "Publish a version with one var changed; the body is its value in JSON")
    public PolicyView setVar(String name, String key, InputStream value) throws IOException {
        return approvals.setVar(demo.unlocked(name), key, value.readAllBytes());
    }
}
