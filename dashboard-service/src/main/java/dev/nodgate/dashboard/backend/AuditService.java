package dev.nodgate.dashboard.backend;

import dev.nodgate.api.Activity;
import dev.nodgate.api.AuditEntry;
import dev.nodgate.api.AuditSize;
import dev.nodgate.api.Erased;
import dev.nodgate.api.ErasurePreview;
import dev.nodgate.api.LogStatus;
import dev.nodgate.api.Outsider;
import dev.nodgate.api.Page;
import dev.nodgate.api.ReplayRequest;
import dev.nodgate.api.ShadowCount;
import dev.nodgate.evidence.log.Receipt;
import dev.nodgate.evidence.report.Report;
import dev.nodgate.kit.http.AuditQuery;
import io.quarkus.rest.client.reactive.ClientExceptionMapper;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.io.InputStream;
import java.lang.reflect.Method;
import java.util.List;
import org.eclipse.microprofile.rest.client.annotation.RegisterClientHeaders;
import org.eclipse.microprofile.rest.client.inject.RegisterRestClient;
import org.jboss.resteasy.reactive.RestPath;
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

    @ClientExceptionMapper(priority = 1)
    static @Nullable RuntimeException leaveUnread(Response response, Method method) {
        return method.getReturnType() == InputStream.class ? new UnreadRefusal(response) : null;
    }

    @GET
    @Path("/export")
    @Produces(MediaType.APPLICATION_OCTET_STREAM)
    InputStream export(
            @BeanParam AuditQuery query, @RestQuery @Nullable String size, @RestQuery @Nullable String format);

    @GET
    @Path("/checkpoint")
    @Produces(AuditEntry.NOTE_MEDIA_TYPE)
    byte[] checkpoint();

    @GET
    @Path("/key")
    @Produces(AuditEntry.NOTE_MEDIA_TYPE)
    byte[] key();

    @POST
    @Path("/key/rotation")
    LogStatus rotateKey();

    @GET
    @Path("/status")
    LogStatus status();

    @POST
    @Path("/verifications")
    LogStatus verify();

    @GET
    @Path("/receipts/{id}")
    Receipt receipt(@RestPath String id);

    @POST
    @Path("/erasure-previews")
    ErasurePreview previewErasure(byte[] request);

    @POST
    @Path("/erasures")
    Erased erase(byte[] request);

    @GET
    @Path("/reports/weekly")
    Report weeklyReport(@BeanParam AuditQuery query);

    @GET
    @Path("/activity/outside")
    List<Outsider> outside();

    @GET
    @Path("/reports/shadow")
    Page<ShadowCount> shadow(@RestQuery @Nullable String policy, @RestQuery @Nullable String days);

    @POST
    @Path("/replays")
    @Consumes(MediaType.APPLICATION_JSON)
    @Produces(MediaType.APPLICATION_OCTET_STREAM)
    InputStream replay(ReplayRequest request);
}
