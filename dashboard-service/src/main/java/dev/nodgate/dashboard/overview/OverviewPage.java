package dev.nodgate.dashboard.overview;

import dev.nodgate.api.Activity;
import dev.nodgate.api.ApprovalView;
import dev.nodgate.api.LogStatus;
import dev.nodgate.api.Outsider;
import dev.nodgate.api.Page;
import dev.nodgate.api.ServiceHealth;
import dev.nodgate.dashboard.backend.ApprovalService;
import dev.nodgate.dashboard.backend.AuditService;
import dev.nodgate.dashboard.logs.Log;
import dev.nodgate.dashboard.logs.LogRow;
import dev.nodgate.dashboard.pages.Frame;
import dev.nodgate.dashboard.pages.Pages;
import dev.nodgate.dashboard.pages.Pulse;
import dev.nodgate.dashboard.queue.Card;
import dev.nodgate.dashboard.walls.AuthorityPanels;
import dev.nodgate.events.Service;
import dev.nodgate.events.Status;
import dev.nodgate.kit.http.ApprovalQuery;
import dev.nodgate.kit.http.Listing;
import dev.nodgate.kit.http.Params;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import io.smallrye.common.annotation.Blocking;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.eclipse.microprofile.rest.client.inject.RestClient;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** Each panel is null if its service is down, since this is the page that must say so. */
@Path("/")
@Produces(Frame.HTML)
@Blocking
public class OverviewPage {
    private static final int ROWS = 5;

    public record Waiting(long count, List<Card> soonest, int policies) {}

    public record Recent(Activity activity, Chart chart, List<LogRow> violations, long entries, LogStatus log) {}

    public record Lag(long records, long bytes) {}

    @CheckedTemplate(basePath = "")
    static class Templates {
        static native TemplateInstance overview(
                long hours,
                @Nullable Waiting waiting,
                @Nullable Recent recent,
                List<ServiceHealth> services,
                Lag lag,
                @Nullable AuthorityPanels authority);
    }

    private final ApprovalService approvals;
    private final AuditService audit;
    private final Log log;
    private final Pulse pulse;

    OverviewPage(@RestClient ApprovalService approvals, @RestClient AuditService audit, Log log, Pulse pulse) {
        this.approvals = approvals;
        this.audit = audit;
        this.log = log;
        this.pulse = pulse;
    }

    @GET
    public TemplateInstance overview(@RestQuery @Nullable String hours) {
        long span = Params.number("hours", hours, 1, 24, 1);
        List<ServiceHealth> services = pulse.services();
        Set<Service> up = services.stream()
                .filter(ServiceHealth::up)
                .map(ServiceHealth::service)
                .collect(Collectors.toSet());
        var lag = new Lag(
                services.stream()
                        .filter(health -> health.service() == Service.AUDIT)
                        .mapToLong(ServiceHealth::recordsBehind)
                        .sum(),
                services.stream().mapToLong(ServiceHealth::outboxBytes).sum());
        List<Outsider> outside = ifUp(up, Service.AUDIT, audit::outside);
        return Templates.overview(
                span,
                ifUp(up, Service.APPROVAL, this::waiting),
                ifUp(up, Service.AUDIT, () -> recent(span)),
                services,
                lag,
                ifUp(up, Service.APPROVAL, () -> AuthorityPanels.read(approvals, outside)));
    }

    /** Asking one that is known to be down would hold the page until the call timed out. */
    private static <T> @Nullable T ifUp(Set<Service> up, Service service, Supplier<T> read) {
        return up.contains(service) ? Pages.unlessDown(read) : null;
    }

    private Waiting waiting() {
        Page<ApprovalView> soonest = approvals.approvals(
                new ApprovalQuery(Status.PENDING.word(), null, null, null, null, String.valueOf(ROWS)));
        return new Waiting(
                approvals.queueSummary().pending(),
                soonest.items().stream().map(Card::new).toList(),
                approvals
                        .policies(null, String.valueOf(Listing.MAX_LIMIT))
                        .items()
                        .size());
    }

    private Recent recent(long hours) {
        Activity activity = audit.activity(String.valueOf(hours));
        return new Recent(
                activity,
                Chart.of(activity),
                log.latestViolations(ROWS),
                audit.size().size(),
                audit.status());
    }
}
