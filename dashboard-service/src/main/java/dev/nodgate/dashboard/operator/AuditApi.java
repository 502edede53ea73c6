package dev.nodgate.dashboard.operator;

import dev.nodgate.api.Activity;
import dev.nodgate.api.AuditEntry;
import dev.nodgate.api.AuditSize;
import dev.nodgate.api.Page;
import dev.nodgate.dashboard.backend.AuditService;
import dev.nodgate.kit.http.AuditQuery;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.rest.client.inject.RestClient;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/audit")
@Produces(MediaType.APPLICATION_JSON)
public class AuditApi {
    private final AuditService audit;

    AuditApi(@RestClient AuditService audit) {
        this.audit = audit;
    }

    @GET
    @Operation(summary = "List entries, newest first")
    public Page<AuditEntry> list(@BeanParam AuditQuery query) {
        return audit.entries(query);
    }

    @GET
    @Path("/activity")
    @Operation(summary = "Count the last `hours` (1 to 24) by outcome, agent and rule")
    public Activity activity(@RestQuery @Nullable String hours) {
        return audit.activity(hours);
    }

    @GET
    @Path("/size")
    @Operation(summary = "Count the entries")
    public AuditSize size() {
        return audit.size();
    }

    @GET
    @Path("/export")
    @Produces({AuditEntry.EXPORT_MEDIA_TYPE, MediaType.WILDCARD})
    @Operation(summary = "Export the log, or its first `size` entries, as JSON Lines in log order")
    public Response export(@RestQuery @Nullable String size) {
        return Response.ok(audit.export(size), AuditEntry.EXPORT_MEDIA_TYPE).build();
    }
}
