package dev.nodgate.dashboard.signin;

import dev.nodgate.dashboard.DashboardSettings;
import io.quarkus.oidc.OidcRequestContext;
import io.quarkus.oidc.OidcTenantConfig;
import io.quarkus.oidc.TenantConfigResolver;
import io.quarkus.oidc.runtime.OidcTenantConfig.ApplicationType;
import io.smallrye.mutiny.Uni;
import io.vertx.ext.web.RoutingContext;
import jakarta.inject.Singleton;
import java.util.Optional;
import java.util.stream.Stream;

/** Sets single sign-on up from the dashboard's settings: the code flow with PKCE for pages, bearer tokens for the API. */
@Singleton
public class IdentityProvider implements TenantConfigResolver {
    private final Optional<OidcTenantConfig> tenant;

    private final EmergencyCredential emergency;

    IdentityProvider(DashboardSettings settings, EmergencyCredential emergency) {
        this.emergency = emergency;
        tenant = settings.oidc().map(oidc -> configure(oidc, settings));
    }

    @Override
    public Uni<OidcTenantConfig> resolve(RoutingContext request, OidcRequestContext<OidcTenantConfig> context) {
        // Health must not depend on the provider, and the signed-out page needs its styles.
        String path = request.normalizedPath();
        boolean isPublic = path.startsWith("/q/") || path.startsWith("/assets/");
        return Uni.createFrom()
                .optional(tenant.filter(configured -> !isPublic && !emergency.isPresentedIn(request.request())));
    }

    private static OidcTenantConfig configure(DashboardSettings.Oidc oidc, DashboardSettings settings) {
        var tenant = OidcTenantConfig.authServerUrl(oidc.issuer())
                .tenantId("nodgate")
                .applicationType(ApplicationType.HYBRID)
                .clientId(oidc.clientId());
        oidc.clientSecret().ifPresent(tenant::credentials);
        return tenant.token()
                // A bearer token's audience is not checked unless it is named here. An ID token's is the client.
                .audience(Stream.of(oidc.clientId(), oidc.audience().orElse(oidc.clientId()))
                        .distinct()
                        .toList())
                .refreshExpired()
                .allowOpaqueTokenIntrospection(false)
                .allowJwtIntrospection(false)
                .end()
                .roles()
                .roleClaimPath(oidc.groupsClaimOrDefault())
                .end()
                .authentication()
                .pkceRequired()
                .stateSecret(settings.sessionKey())
                .scopes(oidc.scopesOrDefault())
                .redirectPath("/callback")
                .restorePathAfterRedirect()
                .forceRedirectHttpsScheme(settings.url().getScheme().equals("https"))
                .cookieForceSecure(settings.url().getScheme().equals("https"))
                .javaScriptAutoRedirect(false)
                .sessionAgeExtension(Passes.SESSION_LIFE)
                .end()
                .tokenStateManager()
                .encryptionSecret(settings.sessionKey())
                .end()
                .build();
    }
}
