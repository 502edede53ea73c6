package dev.nodgate.dashboard.backend;

import dev.nodgate.api.CallerTokens;
import dev.nodgate.dashboard.DashboardSettings;
import dev.nodgate.events.Service;
import dev.nodgate.kit.http.BearerToken;
import dev.nodgate.kit.http.Caller;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.MultivaluedHashMap;
import jakarta.ws.rs.core.MultivaluedMap;
import java.util.Map;
import org.eclipse.microprofile.rest.client.ext.ClientHeadersFactory;

/** Adds the token that tells a service who the operator is. Nothing else of the operator's request is passed on. */
public abstract class Vouching implements ClientHeadersFactory {
    private final CallerTokens tokens;
    private final Caller caller;

    Vouching(Service receiver, String key, Caller caller) {
        tokens = new CallerTokens(receiver, key);
        this.caller = caller;
    }

    @Override
    public MultivaluedMap<String, String> update(
            MultivaluedMap<String, String> incoming, MultivaluedMap<String, String> outgoing) {
        return new MultivaluedHashMap<>(Map.of("Authorization", BearerToken.header(tokens.tokenFor(caller.get()))));
    }

    @Singleton
    public static class ToApproval extends Vouching {
        ToApproval(DashboardSettings settings, Caller caller) {
            super(Service.APPROVAL, settings.approvalKey(), caller);
        }
    }

    @Singleton
    public static class ToAudit extends Vouching {
        ToAudit(DashboardSettings settings, Caller caller) {
            super(Service.AUDIT, settings.auditKey(), caller);
        }
    }

    @Singleton
    public static class ToNotify extends Vouching {
        ToNotify(DashboardSettings settings, Caller caller) {
            super(Service.NOTIFY, settings.notifyKey(), caller);
        }
    }
}
