package dev.nodgate.notify.slack;

import dev.nodgate.events.ActionEvent;
import dev.nodgate.events.Event;
import dev.nodgate.events.Selftests;
import dev.nodgate.events.json.Json;
import dev.nodgate.events.json.Wire;
import dev.nodgate.kit.store.Database;
import dev.nodgate.kit.store.Tx;
import jakarta.inject.Singleton;
import java.net.URI;
import java.util.Optional;
import java.util.UUID;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** Keeps one message for each request, rebuilt when the request ends. */
@Singleton
public class SlackMessages {
    private final BlockKit blockKit;
    private final Database database;

    SlackMessages(@ConfigProperty(name = "nodgate.notify.dashboard-url") URI dashboard, Database database) {
        blockKit = new BlockKit(dashboard);
        this.database = database;
    }

    public void follow(Tx tx, Event event) {
        if (event instanceof ActionEvent.Queued queued && !Selftests.ranUnder(queued.policies())) {
            var request = Announcement.of(queued);
            tx.sql()
                    .execute(
                            "insert into slack_messages values (?, ?, ?) on conflict do nothing",
                            request.id(),
                            Wire.bytes(request),
                            blockKit.waiting(request));
        } else if (event instanceof ActionEvent.Decided decided) {
            tx.sql()
                    .select("select announcement from slack_messages where action_id = ?", decided.actionId())
                    .map(Database.json(Announcement.class))
                    .findOne()
                    .ifPresent(request -> tx.sql()
                            .execute(
                                    "update slack_messages set message = ?, ended_at = ? where action_id = ?",
                                    blockKit.ended(request, decided),
                                    tx.now(),
                                    request.id()));
        }
    }

    Optional<Json> find(UUID actionId) {
        return database.read(sql -> sql.select("select message from slack_messages where action_id = ?", actionId)
                .map(Database.json(Json.class))
                .findOne());
    }
}
