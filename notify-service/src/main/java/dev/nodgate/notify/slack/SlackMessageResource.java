package dev.nodgate.notify.slack;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nodgate.api.SlackMessageView;
import dev.nodgate.events.json.Json;
import dev.nodgate.events.json.Wire;
import dev.nodgate.kit.http.FromDashboard;
import dev.nodgate.kit.http.Params;
import dev.nodgate.kit.http.Problem;
import dev.nodgate.kit.store.Database;
import dev.nodgate.notify.delivery.NoticeTable;
import dev.nodgate.notify.subjects.SubjectTable;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.util.UUID;

@Path("/slack-messages")
@FromDashboard
public class SlackMessageResource {
    private final BlockKit blockKit;
    private final Database database;

    SlackMessageResource(SlackAccess slack, Database database) {
        blockKit = slack.blockKit;
        this.database = database;
    }

    @GET
    @Path("/{id}")
    public SlackMessageView get(String id) {
        UUID actionId = Params.actionId(id);
        return database.read(sql -> SubjectTable.find(sql, actionId)
                        .map(subject -> new SlackMessageView(
                                actionId,
                                Wire.read(blockKit.of(subject, true).json().getBytes(UTF_8), Json.class),
                                NoticeTable.wasSentToSlack(sql, actionId))))
                .orElseThrow(() -> Problem.notFound("No message has been built for this request."));
    }
}
