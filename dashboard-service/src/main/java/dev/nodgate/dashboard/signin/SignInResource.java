package dev.nodgate.dashboard.signin;

import static java.util.Objects.requireNonNullElse;

import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import io.vertx.core.http.HttpServerRequest;
import jakarta.annotation.security.PermitAll;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Response;
import java.time.Duration;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/")
@Produces(SignInResource.HTML)
public class SignInResource {
    public static final String HTML = "text/html;charset=UTF-8";

    @CheckedTemplate(basePath = "")
    static class Templates {
        static native TemplateInstance signedOut(String message);
    }

    private final Passes passes;

    SignInResource(Passes passes) {
        this.passes = passes;
    }

    @GET
    @Path("sign-in")
    @PermitAll
    public Response signIn(@RestQuery @Nullable String code, HttpServerRequest request) {
        if (!Loopback.isDirect(request)) {
            return signedOut(403, "A sign-in link works only in a browser on the machine that runs Nodgate.");
        }
        return passes.redeem(requireNonNullElse(code, ""))
                .map(session -> toQueue(session, Passes.SESSION_LIFE))
                .orElseGet(() -> signedOut(401, "This link has been used or has expired."));
    }

    @POST
    @Path("sign-out")
    public Response signOut(HttpServerRequest request) {
        var cookie = request.getCookie(passes.cookieName());
        if (cookie != null) passes.close(cookie.getValue());
        return toQueue("", Duration.ZERO);
    }

    static Response signedOut(int status, String message) {
        return Response.status(status)
                .type(HTML)
                .entity(Templates.signedOut(message).render())
                .build();
    }

    private Response toQueue(String session, Duration life) {
        String cookie = "%s=%s; Path=/; Max-Age=%d; HttpOnly; SameSite=Lax"
                .formatted(passes.cookieName(), session, life.toSeconds());
        return Response.status(Response.Status.SEE_OTHER)
                .header("Location", "/")
                .header("Set-Cookie", cookie)
                .build();
    }
}
