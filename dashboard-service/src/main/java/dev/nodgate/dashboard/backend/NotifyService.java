package dev.nodgate.dashboard.backend;

import dev.nodgate.api.DeliveryView;
import dev.nodgate.api.Destinations;
import dev.nodgate.api.Page;
import dev.nodgate.api.RouteView;
import dev.nodgate.api.SlackMessageView;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.util.UUID;
import org.eclipse.microprofile.rest.client.annotation.RegisterClientHeaders;
import org.eclipse.microprofile.rest.client.inject.RegisterRestClient;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@RegisterRestClient(configKey = "notify")
@RegisterClientHeaders(Vouching.ToNotify.class)
public interface NotifyService {
    @GET
    @Path("/slack-messages/{id}")
    SlackMessageView slackMessage(@RestPath String id);

    @GET
    @Path("/notifications")
    Page<DeliveryView> deliveries(
            @RestQuery @Nullable String status, @RestQuery @Nullable String cursor, @RestQuery @Nullable String limit);

    @GET
    @Path("/notifications/destinations")
    Destinations destinations();

    @POST
    @Path("/notifications/tests")
    Page<UUID> test();

    @POST
    @Path("/notifications/routes")
    RouteView addRoute(byte[] route);

    @DELETE
    @Path("/notifications/routes/{id}")
    RouteView removeRoute(@RestPath String id);
}
