package dev.nodgate.dashboard.notifications;

import dev.nodgate.api.DeliveryView;
import dev.nodgate.api.Destinations;
import dev.nodgate.api.KnownOperator;
import dev.nodgate.api.Page;
import dev.nodgate.api.SlackUserView;
import dev.nodgate.dashboard.backend.ApprovalService;
import dev.nodgate.dashboard.backend.NotifyService;
import dev.nodgate.dashboard.pages.Frame;
import dev.nodgate.dashboard.pages.Pages;
import dev.nodgate.kit.http.Listing;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import io.smallrye.common.annotation.Blocking;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.UriInfo;
import java.util.Arrays;
import java.util.List;
import org.eclipse.microprofile.rest.client.inject.RestClient;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/notifications")
@Produces(Frame.HTML)
@Blocking
public class NotificationsPage {
    private static final String PAGE_SIZE = "50";
    private static final String ALL = String.valueOf(Listing.MAX_LIMIT);

    @CheckedTemplate(basePath = "notifications")
    static class Templates {
        static native TemplateInstance notifications(
                Destinations setup,
                List<SlackUserView> users,
                List<KnownOperator> operators,
                @Nullable String status,
                List<String> statuses,
                List<DeliveryView> deliveries,
                @Nullable String next);
    }

    private final NotifyService notifications;
    private final ApprovalService approvals;

    NotificationsPage(@RestClient NotifyService notifications, @RestClient ApprovalService approvals) {
        this.notifications = notifications;
        this.approvals = approvals;
    }

    @GET
    public TemplateInstance page(
            @RestQuery @Nullable String status, @RestQuery @Nullable String cursor, UriInfo address) {
        Page<DeliveryView> page = notifications.deliveries(status, cursor, PAGE_SIZE);
        return Templates.notifications(
                notifications.destinations(),
                approvals.slackUsers(null, ALL).items(),
                approvals.operators(null, ALL).items(),
                status,
                Arrays.stream(DeliveryView.State.values())
                        .map(DeliveryView.State::word)
                        .toList(),
                page.items(),
                Pages.nextPage(address, page.next()));
    }
}
