package dev.nodgate.dashboard.operator;

import dev.nodgate.api.Activity;
import dev.nodgate.api.AuditEntry;
import dev.nodgate.api.AuditSize;
import dev.nodgate.api.Erased;
import dev.nodgate.api.ErasurePreview;
import dev.nodgate.api.ErasureRequest;
import dev.nodgate.api.LogStatus;
import dev.nodgate.api.Page;
import dev.nodgate.dashboard.backend.AuditService;
import dev.nodgate.dashboard.backend.UnreadRefusal;
import dev.nodgate.evidence.log.Receipt;
import dev.nodgate.evidence.report.Report;
import dev.nodgate.kit.http.AuditQuery;
import dev.nodgate.kit.http.ExportFormat;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.io.InputStream;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.parameters.RequestBody;
import org.eclipse.microprofile.rest.client.inject.RestClient;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/api/v1")
@Produces(MediaType.APPLICATION_JSON)
public class AuditApi {
    private final AuditService audit;

    AuditApi(@RestClient AuditService audit) {
        this.audit = audit;
    }

    @GET
    @Path("/audit")
    @Operation(summary = "List entries, newest first")
    public Page<AuditEntry> list(@BeanParam AuditQuery query) {
        return audit.entries(query);
    }

    @GET
    @Path("/audit/activity")
    @Operation(summary = "Count the last `hours` (1 to 24) by outcome, agent and rule")
    public Activity activity(@RestQuery @Nullable String hours) {
        return audit.activity(hours);
    }

    @GET
    @Path("/audit/size")
    @Operation(summary = "Count the entries")
    public AuditSize size() {
        return audit.size();
    }

    @GET
    @Path("/audit/export")
    @Produces(MediaType.WILDCARD)
    @Operation(summary = "Export the log, its first `size` entries or a search, in log order; `format` is jsonl or csv")
    public Response export(
            @BeanParam AuditQuery query, @RestQuery @Nullable String size, @RestQuery @Nullable String format) {
        try {
            return Response.ok(
                            audit.export(query, size, format),
                            ExportFormat.named(format).mediaType())
                    .build();
        } catch (UnreadRefusal refusal) {
            throw refusal.read();
        }
    }

    @GET
    @Path("/audit/checkpoint")
    @Produces(MediaType.WILDCARD)
    @Operation(summary = "Sign and read a C2SP checkpoint of the whole log", description = "409: signing_refused.")
    public Response checkpoint() {
        return Response.ok(audit.checkpoint(), AuditEntry.NOTE_MEDIA_TYPE).build();
    }

    @GET
    @Path("/audit/key")
    @Produces(MediaType.WILDCARD)
    @Operation(summary = "Read the verifier key, and on further lines any that it has replaced")
    public Response key() {
        return Response.ok(audit.key(), AuditEntry.NOTE_MEDIA_TYPE).build();
    }

    @POST
    @Path("/audit/key/rotation")
    @Operation(summary = "Sign with a new key from now on")
    public LogStatus rotateKey() {
        return audit.rotateKey();
    }

    @GET
    @Path("/audit/status")
    @Operation(summary = "Read the latest checkpoint and the last full verification")
    public LogStatus status() {
        return audit.status();
    }

    @POST
    @Path("/audit/verifications")
    @Operation(summary = "Start a full verification; the status shows its finding")
    public LogStatus verify() {
        return audit.verify();
    }

    @GET
    @Path("/audit/receipts/{id}")
    @Operation(summary = "Read an action's entries, with their inclusion proofs and a checkpoint")
    public Receipt receipt(String id) {
        return audit.receipt(id);
    }

    @POST
    @Path("/audit/erasure-previews")
    @Operation(summary = "Learn what an erasure would remove")
    @RequestBody(
            content =
                    @Content(
                            mediaType = MediaType.APPLICATION_JSON,
                            schema = @Schema(implementation = ErasureRequest.class)))
    public ErasurePreview previewErasure(InputStream request) throws IOException {
        return audit.previewErasure(request.readAllBytes());
    }

    @POST
    @Path("/audit/erasures")
    @Operation(summary = "Erase content for good; the body is a preview's, with `reason` and the preview's `before`")
    public Erased erase(InputStream request) throws IOException {
        return audit.erase(request.readAllBytes());
    }

    @GET
    @Path("/reports/weekly")
    @Operation(summary = "Measure the last seven days' requests, or those between `from` and `to`")
    public Report weekly(@BeanParam AuditQuery query) {
        return audit.weeklyReport(query);
    }
}
