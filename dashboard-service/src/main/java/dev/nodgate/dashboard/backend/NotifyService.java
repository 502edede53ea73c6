package dev.nodgate.dashboard.backend;

import dev.nodgate.api.SlackMessageView;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.rest.client.annotation.RegisterClientHeaders;
import org.eclipse.microprofile.rest.client.inject.RegisterRestClient;
import org.jboss.resteasy.reactive.RestPath;

@RegisterRestClient(configKey = "notify")
@RegisterClientHeaders(Vouching.ToNotify.class)
public interface NotifyService {
    @GET
    @Path("/slack-messages/{id}")
    SlackMessageView slackMessage(@RestPath String id);
}
