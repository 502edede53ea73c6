package dev.nodgate.notify.webhook;

import dev.nodgate.events.ActionEvent;
import dev.nodgate.events.Event;
import dev.nodgate.events.json.Json;
import dev.nodgate.events.json.Wire;
import dev.nodgate.kit.store.Store;
import dev.nodgate.kit.store.Tx;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.UUID;

/** Queues requests, decisions and violations for the webhook, from the time that it was set up. */
@Singleton
public class EventFeed {
    private final WebhookCourier webhook;
    private final Store store;
    private volatile Instant since = Instant.EPOCH;

    EventFeed(WebhookCourier webhook, Store store) {
        this.webhook = webhook;
        this.store = store;
    }

    /** Notes when the webhook was first set up, or that it no longer is. */
    public void start() {
        since = store.changeAndWait(tx -> {
            if (webhook.isSetUp())
                tx.sql().execute("insert into webhook_since (at) values (?) on conflict do nothing", tx.now());
            else tx.sql().execute("delete from webhook_since");
            return tx.sql()
                    .select("select at from webhook_since")
                    .mapTo(Instant.class)
                    .findOne()
                    .orElse(Instant.MAX);
        });
    }

    public void offer(Tx tx, Event event) {
        if (event.at().isBefore(since)) return;
        UUID about = event instanceof ActionEvent action ? action.actionId() : null;
        new Payload(event.type(), event.at(), Wire.read(Wire.bytes(event), Json.class)).queue(tx, event.id(), about);
    }
}
