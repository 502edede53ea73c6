package dev.nodgate.dashboard.signin;

import dev.nodgate.api.Operator;
import dev.nodgate.dashboard.DashboardSettings;
import dev.nodgate.kit.http.BearerToken;
import io.quarkus.oidc.IdTokenCredential;
import io.quarkus.security.identity.SecurityIdentity;
import io.vertx.core.http.HttpServerRequest;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;

/** Finds out who is asking: the identity provider's word where there is one, and else the local operator's. */
@Singleton
class Identification {
    private final DashboardSettings settings;
    private final Optional<BearerToken> localToken;
    private final Passes passes;
    private final SecurityIdentity identity;

    Identification(DashboardSettings settings, Passes passes, SecurityIdentity identity) {
        this.settings = settings;
        this.passes = passes;
        this.identity = identity;
        localToken = settings.operatorToken().map(token -> new BearerToken("NODGATE_DASHBOARD_OPERATOR_TOKEN", token));
    }

    boolean usesProvider() {
        return settings.oidc().isPresent();
    }

    Optional<Operator> of(HttpServerRequest request) {
        if (usesProvider()) {
            if (identity.isAnonymous() || idToken().filter(passes::hasSignedOut).isPresent()) return Optional.empty();
            return Optional.of(new Operator(
                    identity.getPrincipal().getName(),
                    identity.getRoles().stream().sorted().toList()));
        }
        String authorization = request.getHeader("Authorization");
        boolean isLocal = authorization == null
                ? isOnThisMachine(request)
                        && session(request).filter(passes::isOpen).isPresent()
                : localToken.filter(token -> token.isPresentedIn(authorization)).isPresent();
        return isLocal
                ? Optional.of(new Operator(settings.operatorName(), List.of(DashboardSettings.ADMINS)))
                : Optional.empty();
    }

    boolean isOnThisMachine(HttpServerRequest request) {
        return Loopback.isDirect(request, settings);
    }

    Optional<String> session(HttpServerRequest request) {
        return Optional.ofNullable(request.getCookie(passes.cookieName())).map(cookie -> cookie.getValue());
    }

    Optional<String> idToken() {
        return Optional.ofNullable(identity.getCredential(IdTokenCredential.class))
                .map(IdTokenCredential::getToken);
    }
}
