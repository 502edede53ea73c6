package dev.nodgate.dashboard.signin;

import dev.nodgate.api.Operator;
import dev.nodgate.dashboard.DashboardSettings;
import dev.nodgate.kit.http.BearerToken;
import dev.nodgate.kit.http.Caller;
import dev.nodgate.kit.http.Problem;
import io.quarkus.security.UnauthorizedException;
import io.vertx.core.http.HttpServerRequest;
import jakarta.annotation.security.PermitAll;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.container.ResourceInfo;
import jakarta.ws.rs.core.Response;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jboss.resteasy.reactive.server.ServerRequestFilter;

/** Guards every resource that is not {@link PermitAll}: who is asking, from which page, and whether they may. */
public class OperatorFilter {
    private final DashboardSettings settings;
    private final Identification identification;
    private final Attendance attendance;
    private final EmergencyCredential emergency;
    private final Caller caller;

    OperatorFilter(
            DashboardSettings settings,
            Identification identification,
            Attendance attendance,
            EmergencyCredential emergency,
            Caller caller) {
        this.emergency = emergency;
        this.attendance = attendance;
        this.settings = settings;
        this.identification = identification;
        this.caller = caller;
    }

    @ServerRequestFilter
    Optional<Response> check(ResourceInfo resource, HttpServerRequest request) {
        Method method = resource.getResourceMethod();
        boolean reads = method.isAnnotationPresent(GET.class);
        if (!reads) requireOwnOrigin(request);
        if (method.isAnnotationPresent(PermitAll.class)) return Optional.empty();
        Needs stated = method.getAnnotation(Needs.class);
        if (emergency.isPresentedIn(request)) {
            caller.set(emergency.use(request, stated != null && stated.orEmergency()));
            return Optional.empty();
        }
        boolean isPage = !request.path().startsWith("/api/") && !request.path().equals("/changes");
        Operator operator = identification.of(request).orElse(null);
        if (operator == null) {
            if (!isPage) throw Problem.unauthorized("Sign in, or send a token as \"Authorization: Bearer TOKEN\".");
            if (!identification.usesProvider())
                return Optional.of(SignInResource.needsLink(401, "You are not signed in."));
            // Quarkus answers this by sending the browser to the provider.
            throw new UnauthorizedException();
        }
        Optional<Role> role = Role.of(operator, settings);
        caller.set(operator);
        // Also one who has lost their role, whose clicks in Slack must stop counting.
        attendance.note(operator, Role.mayDecide(role));
        if (role.isEmpty() && isPage) return Optional.of(SignInResource.notAMember(operator));
        Role needed = stated != null ? stated.value() : reads ? Role.READER : Role.ADMIN;
        if (role.filter(held -> held.includes(needed)).isEmpty()) {
            throw new Problem(
                    403, "forbidden", operator.name() + " is in no group that has the " + needed.word() + " role.");
        }

        return Optional.empty();
    }

    /**
     * Stops cross-site request forgery. A browser adds cookies by itself, but never a token, and always names the page
     * that a change came from. SameSite alone would let in a page on another port of the same host.
     */
    private void requireOwnOrigin(HttpServerRequest request) {
        String origin = request.getHeader("Origin");
        if (!BearerToken.valueOf(request.getHeader("Authorization")).isEmpty()) return;
        if (origin == null && request.getHeader("Cookie") == null) return;
        String scheme = settings.url().getScheme() + "://";
        if (!Set.copyOf(List.of(scheme + settings.url().getAuthority(), scheme + request.getHeader("Host")))
                .contains(String.valueOf(origin))) {
            throw new Problem(403, "cross_origin", "This request did not come from the dashboard's own pages.");
        }
    }
}
