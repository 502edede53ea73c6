package dev.nodgate.dashboard.signin;

import static java.util.Objects.requireNonNullElse;

import dev.nodgate.api.Operator;
import dev.nodgate.dashboard.DashboardSettings;
import dev.nodgate.dashboard.pages.Frame;
import io.quarkus.oidc.OidcConfigurationMetadata;
import io.quarkus.oidc.OidcSession;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import io.vertx.core.http.HttpServerRequest;
import jakarta.annotation.security.PermitAll;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriBuilder;
import java.net.URI;
import java.time.Duration;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/")
@Produces(Frame.HTML)
public class SignInResource {
    @CheckedTemplate(basePath = "signin")
    static class Templates {
        static native TemplateInstance needsLink(String message);

        static native TemplateInstance notAMember(String operator);

        static native TemplateInstance signedOut(@Nullable String providerUrl);
    }

    private final Passes passes;
    private final Identification identification;
    private final OidcSession providerSession;
    private final OidcConfigurationMetadata provider;
    private final URI dashboard;

    SignInResource(
            Passes passes,
            Identification identification,
            OidcSession providerSession,
            OidcConfigurationMetadata provider,
            DashboardSettings settings) {
        this.passes = passes;
        this.identification = identification;
        this.providerSession = providerSession;
        this.provider = provider;
        dashboard = settings.url();
    }

    @GET
    @Path("sign-in")
    @PermitAll
    public Response signIn(@RestQuery @Nullable String code, HttpServerRequest request) {
        if (identification.usesProvider()) return callback();
        if (!identification.isOnThisMachine(request)) {
            return needsLink(403, "A sign-in link works only in a browser on the machine that runs Nodgate.");
        }
        return passes.redeem(requireNonNullElse(code, ""))
                .map(session -> goHome(session, Passes.SESSION_LIFE))
                .orElseGet(() -> needsLink(401, "This link has been used or has expired."));
    }

    /** Quarkus completes the code flow before this is reached. */
    @GET
    @Path("callback")
    @PermitAll
    public Response callback() {
        return Response.status(Response.Status.SEE_OTHER)
                .header("Location", "/")
                .build();
    }

    @POST
    @Path("sign-out")
    @PermitAll
    public Response signOut(HttpServerRequest request) {
        if (!identification.usesProvider()) {
            identification.session(request).ifPresent(passes::close);
            return goHome("", Duration.ZERO);
        }
        String idToken = identification.idToken().orElse(null);
        if (idToken == null) return page(200, Templates.signedOut(null));
        passes.noteSignOut(idToken, providerSession.expiresAt());
        String endSession = provider.getEndSessionUri();
        providerSession.logout().await().indefinitely();
        // A page that goes on to the provider, since the content security policy stops a form's redirect to another
        // site.
        return page(
                200,
                Templates.signedOut(
                        endSession == null
                                ? null
                                : UriBuilder.fromUri(endSession)
                                        .queryParam("id_token_hint", idToken)
                                        .queryParam("post_logout_redirect_uri", dashboard.resolve("/signed-out"))
                                        .build()
                                        .toString()));
    }

    @GET
    @Path("signed-out")
    @PermitAll
    public Response signedOut() {
        return page(200, Templates.signedOut(null));
    }

    static Response needsLink(int status, String message) {
        return page(status, Templates.needsLink(message));
    }

    static Response notAMember(Operator operator) {
        return page(403, Templates.notAMember(operator.name()));
    }

    private static Response page(int status, TemplateInstance page) {
        return Response.status(status).type(Frame.HTML).entity(page.render()).build();
    }

    private Response goHome(String session, Duration life) {
        String cookie = "%s=%s; Path=/; Max-Age=%d; HttpOnly; SameSite=Lax"
                .formatted(passes.cookieName(), session, life.toSeconds());
        return Response.fromResponse(callback()).header("Set-Cookie", cookie).build();
    }
}
