package dev.nodgate.dashboard.logs;

import com.google.common.base.Strings;
import dev.nodgate.api.AuditEntry;
import dev.nodgate.api.LogStatus;
import dev.nodgate.api.Page;
import dev.nodgate.dashboard.backend.AuditService;
import dev.nodgate.dashboard.pages.Frame;
import dev.nodgate.dashboard.pages.Pages;
import dev.nodgate.kit.http.AuditQuery;
import dev.nodgate.kit.http.Problem;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import io.smallrye.common.annotation.Blocking;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.UriInfo;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.microprofile.rest.client.inject.RestClient;
import org.jspecify.annotations.Nullable;

@Path("/")
@Produces(Frame.HTML)
@Blocking
public class LogPages {
    private static final List<String> VIOLATION_OUTCOMES = List.of(
            "blocked", "reverted", "denied", "payload_changed", "already_claimed", "not_approved", "frozen", "expired");
    private static final List<String> OUTCOMES = Stream.concat(
                    Stream.of("allowed", "pending", "approved", "claimed", "succeeded", "failed", "withdrawn"),
                    VIOLATION_OUTCOMES.stream())
            .toList();

    @CheckedTemplate(basePath = "logs")
    static class Templates {
        static native TemplateInstance log(
                boolean violations,
                AuditQuery filters,
                List<String> outcomes,
                List<LogRow> rows,
                @Nullable String next,
                @Nullable LogStatus status,
                String search);

        static native TemplateInstance action(LogRow first, List<LogRow> rows);
    }

    private final AuditService audit;
    private final Log log;

    LogPages(@RestClient AuditService audit, Log log) {
        this.audit = audit;
        this.log = log;
    }

    @GET
    @Path("violations")
    public TemplateInstance violations(@BeanParam AuditQuery filters, UriInfo address) {
        Page<AuditEntry> page = audit.violations(filters);
        return Templates.log(
                true, filters, VIOLATION_OUTCOMES, Log.rows(page), Pages.nextPage(address, page.next()), null, "");
    }

    @GET
    @Path("audit")
    public TemplateInstance audit(@BeanParam AuditQuery filters, UriInfo address) {
        Page<AuditEntry> page = audit.entries(filters);
        String search = Strings.nullToEmpty(address.getRequestUriBuilder()
                .replaceQueryParam("cursor")
                .build()
                .getRawQuery());
        return Templates.log(
                false, filters, OUTCOMES, Log.rows(page), Pages.nextPage(address, page.next()), audit.status(), search);
    }

    @GET
    @Path("actions/{id}")
    public TemplateInstance action(String id) {
        List<LogRow> rows = log.timeline(id);
        if (rows.isEmpty()) throw Problem.notFound("The audit log has nothing about this action.");
        return Templates.action(rows.get(0), rows);
    }
}
