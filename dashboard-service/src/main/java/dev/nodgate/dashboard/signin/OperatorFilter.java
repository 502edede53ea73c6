package dev.nodgate.dashboard.signin;

import dev.nodgate.api.Operator;
import dev.nodgate.dashboard.DashboardSettings;
import dev.nodgate.kit.http.BearerToken;
import dev.nodgate.kit.http.Caller;
import dev.nodgate.kit.http.Problem;
import io.vertx.core.http.HttpServerRequest;
import jakarta.ws.rs.container.ResourceInfo;
import jakarta.ws.rs.core.Response;
import java.util.List;
import java.util.Optional;
import org.jboss.resteasy.reactive.server.ServerRequestFilter;

/** Lets in the operator's token or a signed-in browser. It guards every resource that is not {@code PermitAll}. */
public class OperatorFilter {
    private final BearerToken token;
    private final Operator localOperator;
    private final Passes passes;
    private final Caller caller;

    OperatorFilter(DashboardSettings settings, Passes passes, Caller caller) {
        token = new BearerToken("NODGATE_DASHBOARD_OPERATOR_TOKEN", settings.operatorToken());
        localOperator = new Operator(settings.operatorName(), List.of("dashboard-admins"));
        this.passes = passes;
        this.caller = caller;
    }

    @ServerRequestFilter
    Optional<Response> check(ResourceInfo resource, HttpServerRequest request) {
        if (resource.getResourceMethod().isAnnotationPresent(jakarta.annotation.security.PermitAll.class)) {
            return Optional.empty();
        }
        String authorization = request.getHeader("Authorization");
        if (authorization == null ? hasSession(request) : token.isPresentedIn(authorization)) {
            caller.set(localOperator);
            return Optional.empty();
        }
        if (request.path().startsWith("/api/")) {
            throw Problem.unauthorized("Sign in, or send the operator token as \"Authorization: Bearer TOKEN\".");
        }
        return Optional.of(SignInResource.signedOut(401, "You are not signed in."));
    }

    private boolean hasSession(HttpServerRequest request) {
        var cookie = request.getCookie(passes.cookieName());
        if (cookie == null || !Loopback.isDirect(request) || !passes.isOpen(cookie.getValue())) return false;
        // A page on another port of this machine counts as the same site, so SameSite alone would not stop it.
        boolean changesState = !request.method().equals(io.vertx.core.http.HttpMethod.GET);
        if (changesState
                && !(request.scheme() + "://" + request.getHeader("Host")).equals(request.getHeader("Origin"))) {
            throw new Problem(403, "cross_origin", "This request did not come from the dashboard's own pages.");
        }
        return true;
    }
}
