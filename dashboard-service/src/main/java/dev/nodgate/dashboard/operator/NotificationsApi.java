package dev.nodgate.dashboard.operator;

import dev.nodgate.api.DeliveryView;
import dev.nodgate.api.Destinations;
import dev.nodgate.api.KnownOperator;
import dev.nodgate.api.Page;
import dev.nodgate.api.RouteView;
import dev.nodgate.api.SlackUserView;
import dev.nodgate.dashboard.backend.ApprovalService;
import dev.nodgate.dashboard.backend.NotifyService;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import java.io.IOException;
import java.io.InputStream;
import java.util.UUID;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.rest.client.inject.RestClient;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/api/v1")
@Produces(MediaType.APPLICATION_JSON)
public class NotificationsApi {
    private final NotifyService notifications;
    private final ApprovalService approvals;

    NotificationsApi(@RestClient NotifyService notifications, @RestClient ApprovalService approvals) {
        this.notifications = notifications;
        this.approvals = approvals;
    }

    @GET
    @Path("/notifications")
    @Operation(summary = "List deliveries, newest first, each with its state and error")
    public Page<DeliveryView> deliveries(
            @RestQuery @Nullable String status, @RestQuery @Nullable String cursor, @RestQuery @Nullable String limit) {
        return notifications.deliveries(status, cursor, limit);
    }

    @GET
    @Path("/notifications/destinations")
    @Operation(summary = "Learn what is set up, and list the routes")
    public Destinations destinations() {
        return notifications.destinations();
    }

    @POST
    @Path("/notifications/tests")
    @Operation(summary = "Send a test message to every destination; gives the deliveries' ids")
    public Page<UUID> test() {
        return notifications.test();
    }

    @POST
    @Path("/notifications/routes")
    @Operation(summary = "Add a route: the body has `to`, and patterns for any of `agent`, `tool` and `rule`")
    public RouteView addRoute(InputStream route) throws IOException {
        return notifications.addRoute(route.readAllBytes());
    }

    @DELETE
    @Path("/notifications/routes/{id}")
    @Operation(summary = "Remove a route")
    public RouteView removeRoute(String id) {
        return notifications.removeRoute(id);
    }

    @GET
    @Path("/operators")
    @Operation(summary = "List the operators who have signed in")
    public Page<KnownOperator> operators(@RestQuery @Nullable String cursor, @RestQuery @Nullable String limit) {
        return approvals.operators(cursor, limit);
    }

    @GET
    @Path("/slack-users")
    @Operation(summary = "List the Slack users who act as operators")
    public Page<SlackUserView> slackUsers(@RestQuery @Nullable String cursor, @RestQuery @Nullable String limit) {
        return approvals.slackUsers(cursor, limit);
    }

    @POST
    @Path("/slack-users")
    @Operation(summary = "Map a Slack user: the body has `workspace`, `slack_user` and `operator`")
    public SlackUserView map(InputStream mapping) throws IOException {
        return approvals.mapSlackUser(mapping.readAllBytes());
    }

    @DELETE
    @Path("/slack-users/{workspace}/{user}")
    @Operation(summary = "Remove a mapping")
    public SlackUserView unmap(String workspace, String user) {
        return approvals.unmapSlackUser(workspace, user);
    }
}
