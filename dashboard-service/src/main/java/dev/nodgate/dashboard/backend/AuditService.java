package dev.nodgate.dashboard.backend;

import dev.nodgate.api.Activity;
import dev.nodgate.api.AuditEntry;
import dev.nodgate.api.AuditSize;
import dev.nodgate.api.Outsider;
import dev.nodgate.api.Page;
import dev.nodgate.kit.http.AuditQuery;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import java.io.InputStream;
import java.util.List;
import org.eclipse.microprofile.rest.client.annotation.RegisterClientHeaders;
import org.eclipse.microprofile.rest.client.inject.RegisterRestClient;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/audit")
@RegisterRestClient(configKey = "audit")
@RegisterClientHeaders(Vouching.ToAudit.class)
public interface AuditService {
    @GET
    Page<AuditEntry> entries(@BeanParam AuditQuery query);

    @GET
    @Path("/violations")
    Page<AuditEntry> violations(@BeanParam AuditQuery query);

    @GET
    @Path("/activity")
    Activity activity(@RestQuery @Nullable String hours);

    @GET
    @Path("/size")
    AuditSize size();

    @GET
    @Path("/export")
    @Produces(AuditEntry.EXPORT_MEDIA_TYPE)
    InputStream export(@RestQuery @Nullable String size);

    @GET
    @Path("/activity/outside")
    List<Outsider> outside();
}
