package dev.nodgate.notify.webhook;

import dev.nodgate.events.json.Wire;
import dev.nodgate.kit.store.Tx;
import dev.nodgate.notify.delivery.Lane;
import dev.nodgate.notify.delivery.Medium;
import dev.nodgate.notify.delivery.Notice;
import dev.nodgate.notify.delivery.NoticeTable;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The body of a webhook. */
record Payload(String type, Instant timestamp, Object data) {
    /** The id becomes its {@code webhook-id}. */
    void queue(Tx tx, UUID id, @Nullable UUID about) {
        NoticeTable.add(
                tx, Notice.of(id, Lane.of(Medium.WEBHOOK), Notice.Kind.EVENT, about, Wire.bytes(this)), tx.now());
    }
}
