package dev.nodgate.dashboard.operator;

import dev.nodgate.api.AuditEntry;
import dev.nodgate.api.Operator;
import dev.nodgate.api.Page;
import dev.nodgate.api.ServiceHealth;
import dev.nodgate.api.SignInMethod;
import dev.nodgate.api.Trial;
import dev.nodgate.dashboard.DashboardSettings;
import dev.nodgate.dashboard.backend.ApprovalService;
import dev.nodgate.dashboard.backend.AuditService;
import dev.nodgate.dashboard.pages.Pulse;
import dev.nodgate.dashboard.signin.Needs;
import dev.nodgate.dashboard.signin.Role;
import dev.nodgate.kit.http.AuditQuery;
import dev.nodgate.kit.http.Caller;
import jakarta.annotation.security.PermitAll;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.rest.client.inject.RestClient;

@Path("/api/v1")
@Produces(MediaType.APPLICATION_JSON)
public class DashboardApi {
    private final DashboardSettings settings;
    private final Caller caller;
    private final Pulse pulse;
    private final AuditService audit;
    private final ApprovalService approvals;

    DashboardApi(
            DashboardSettings settings,
            Caller caller,
            Pulse pulse,
            @RestClient AuditService audit,
            @RestClient ApprovalService approvals) {
        this.settings = settings;
        this.caller = caller;
        this.pulse = pulse;
        this.audit = audit;
        this.approvals = approvals;
    }

    @GET
    @Path("/sign-in-method")
    @PermitAll
    @Operation(summary = "Learn the identity provider and the client that the command line uses; needs no token")
    public SignInMethod signInMethod() {
        return settings.oidc()
                .map(oidc -> new SignInMethod(
                        oidc.issuer(), oidc.cliClientId().orElse(oidc.clientId()), oidc.scopesOrDefault()))
                .orElse(new SignInMethod(null, null, List.of()));
    }

    @GET
    @Path("/me")
    @Operation(summary = "Learn whom the dashboard takes you for")
    public Operator me() {
        return caller.get();
    }

    @GET
    @Path("/services")
    @Operation(summary = "Read each service's health, and how far it is behind")
    public Page<ServiceHealth> services() {
        return new Page<>(pulse.services(), null);
    }

    @GET
    @Path("/violations")
    @Operation(summary = "List blocked calls and refused claims, newest first")
    public Page<AuditEntry> violations(@BeanParam AuditQuery query) {
        return audit.violations(query);
    }

    @POST
    @Path("/policy-trials")
    @Needs(Role.READER)
    @Operation(summary = "Try a call on a policy: the body is the call, with the policy's text as `policy`")
    public Trial tryCall(InputStream call) throws IOException {
        return approvals.tryCall(call.readAllBytes());
    }
}
