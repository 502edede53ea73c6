package dev.nodgate.notify.slack;

import dev.nodgate.api.SlackMessageView;
import dev.nodgate.kit.http.FromDashboard;
import dev.nodgate.kit.http.Params;
import dev.nodgate.kit.http.Problem;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.util.UUID;

@Path("/slack-messages")
@FromDashboard
public class SlackMessageResource {
    private final SlackMessages messages;

    SlackMessageResource(SlackMessages messages) {
        this.messages = messages;
    }

    @GET
    @Path("/{id}")
    public SlackMessageView get(String id) {
        UUID actionId = Params.actionId(id);
        return messages.find(actionId)
                .map(message -> new SlackMessageView(actionId, message))
                .orElseThrow(() -> Problem.notFound("No message has been built for this request."));
    }
}
