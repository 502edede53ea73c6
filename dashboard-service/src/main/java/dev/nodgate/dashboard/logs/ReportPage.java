package dev.nodgate.dashboard.logs;

import dev.nodgate.dashboard.backend.AuditService;
import dev.nodgate.dashboard.pages.Frame;
import dev.nodgate.evidence.report.Report;
import dev.nodgate.evidence.report.ReportView;
import dev.nodgate.kit.http.AuditQuery;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import io.smallrye.common.annotation.Blocking;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.UriInfo;
import java.net.URI;
import java.time.Duration;
import org.eclipse.microprofile.rest.client.inject.RestClient;

@Path("/reports")
@Produces(Frame.HTML)
@Blocking
public class ReportPage {
    private static final Duration WEEK = Duration.ofDays(7);

    @CheckedTemplate(basePath = "logs")
    static class Templates {
        static native TemplateInstance weekly(ReportView view, AuditQuery filters, String earlier);
    }

    private final AuditService audit;

    ReportPage(@RestClient AuditService audit) {
        this.audit = audit;
    }

    @GET
    public TemplateInstance weekly(@BeanParam AuditQuery filters, UriInfo address) {
        Report report = audit.weeklyReport(filters);
        URI earlier = address.getRequestUriBuilder()
                .replaceQueryParam("from", report.from().minus(WEEK))
                .replaceQueryParam("to")
                .build();
        return Templates.weekly(new ReportView(report), filters, "?" + earlier.getRawQuery());
    }
}
