package dev.nodgate.dashboard.queue;

import static java.util.Objects.requireNonNullElse;

import dev.nodgate.api.ApprovalView;
import dev.nodgate.api.Page;
import dev.nodgate.dashboard.backend.ApprovalService;
import dev.nodgate.dashboard.backend.NotifyService;
import dev.nodgate.dashboard.logs.Log;
import dev.nodgate.dashboard.logs.LogRow;
import dev.nodgate.dashboard.pages.Frame;
import dev.nodgate.dashboard.pages.Pages;
import dev.nodgate.events.Status;
import dev.nodgate.kit.http.ApprovalQuery;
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

@Path("/approvals")
@Produces(Frame.HTML)
@Blocking
public class QueuePages {
    private static final String PAGE_SIZE = "50";
    private static final int EARLIER_CALLS = 5;

    @CheckedTemplate(basePath = "queue")
    static class Templates {
        static native TemplateInstance queue(
                ApprovalQuery filters, List<String> statuses, long pending, List<Card> cards, @Nullable String next);

        static native TemplateInstance review(
                Card card,
                @Nullable List<LogRow> earlier,
                @Nullable List<LogRow> timeline,
                @Nullable SlackPreview slack);

        static native TemplateInstance row(Card card);
    }

    private final ApprovalService approvals;
    private final NotifyService notifications;
    private final Log log;

    QueuePages(@RestClient ApprovalService approvals, @RestClient NotifyService notifications, Log log) {
        this.approvals = approvals;
        this.notifications = notifications;
        this.log = log;
    }

    @GET
    public TemplateInstance queue(@BeanParam ApprovalQuery given, UriInfo address) {
        var filters = new ApprovalQuery(
                requireNonNullElse(given.status(), Status.PENDING.word()),
                given.agent(),
                given.tool(),
                given.mine(),
                given.cursor(),
                PAGE_SIZE);
        Page<ApprovalView> page = approvals.approvals(filters);
        return Templates.queue(
                filters,
                Stream.of(
                                Status.PENDING,
                                Status.APPROVED,
                                Status.DENIED,
                                Status.EXPIRED,
                                Status.WITHDRAWN,
                                Status.BLOCKED)
                        .map(Status::word)
                        .toList(),
                approvals.queueSummary().pending(),
                page.items().stream().map(Card::new).toList(),
                Pages.nextPage(address, page.next()));
    }

    @GET
    @Path("/{id}")
    public TemplateInstance review(String id) {
        ApprovalView request = approvals.approval(id);
        return Templates.review(
                new Card(request),
                Pages.unlessDown(() -> log.callsBefore(request.agent(), request.createdAt(), EARLIER_CALLS)),
                Pages.unlessDown(() -> log.timeline(id)),
                Pages.unlessDown(() -> SlackPreview.of(notifications.slackMessage(id))));
    }

    /** How a row that has left the queue ended, for a page that still shows it. */
    @GET
    @Path("/{id}/row")
    public TemplateInstance row(String id) {
        return Templates.row(new Card(approvals.approval(id)));
    }
}
