package dev.nodgate.dashboard.operator;

import dev.nodgate.api.SignInLink;
import dev.nodgate.dashboard.DashboardSettings;
import dev.nodgate.dashboard.signin.Passes;
import dev.nodgate.kit.http.Problem;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.RestHeader;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/sign-in-links")
@Produces(MediaType.APPLICATION_JSON)
public class SignInLinksApi {
    private final Passes passes;
    private final DashboardSettings settings;

    SignInLinksApi(Passes passes, DashboardSettings settings) {
        this.passes = passes;
        this.settings = settings;
    }

    @POST
    @Operation(summary = "Make a link that signs the local operator in, once")
    public SignInLink create(@RestHeader("Authorization") @Nullable String authorization) {
        if (settings.oidc().isPresent())
            throw Problem.notFound("There is no local operator; sign in at " + settings.url());
        // Otherwise a session could renew itself for ever.
        if (authorization == null) throw new Problem(403, "token_required", "Only the operator token can make a link.");
        return passes.newLink();
    }
}
