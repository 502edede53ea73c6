package dev.nodgate.notify.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nodgate.kit.Background;
import dev.nodgate.kit.http.BearerToken;
import dev.nodgate.kit.store.Store;
import dev.nodgate.notify.NotifySettings;
import dev.nodgate.notify.delivery.Courier;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.time.Duration;
import java.util.Optional;

/** Passes each new checkpoint on to the webhook, so that it is kept beyond Nodgate's reach. */
@Singleton
public class CheckpointFeed {
    private record Data(String checkpoint) {}

    private final WebhookCourier webhook;
    private final Store store;
    private final Optional<URI> audit;
    private final Optional<String> token;
    private final Duration every;
    private String passedOn = "";

    CheckpointFeed(WebhookCourier webhook, Store store, NotifySettings settings) {
        this.webhook = webhook;
        this.store = store;
        audit = settings.auditUrl();
        token = settings.checkpointToken();
        every = settings.checkpointEvery();
    }

    public void start(Background background) {
        if (!webhook.isSetUp()) return;
        if (audit.isEmpty() || token.isEmpty()) {
            throw new IllegalStateException(
                    "A webhook needs NODGATE_NOTIFY_AUDIT_URL and NODGATE_NOTIFY_CHECKPOINT_TOKEN, to pass checkpoints on");
        }
        background.repeat("checkpoint-feed", every, () -> passOn(audit.get(), token.get()));
    }

    private void passOn(URI from, String secret) throws IOException {
        var http =
                (HttpURLConnection) from.resolve("/latest-checkpoint").toURL().openConnection();
        http.setConnectTimeout((int) Courier.TIMEOUT.toMillis());
        http.setReadTimeout((int) Courier.TIMEOUT.toMillis());
        http.setRequestProperty("Authorization", BearerToken.header(secret));
        boolean nothingIsSignedYet = http.getResponseCode() == HttpURLConnection.HTTP_NOT_FOUND;
        if (nothingIsSignedYet) return;
        String note = new String(http.getInputStream().readAllBytes(), UTF_8);
        if (note.equals(passedOn)) return;
        passedOn = store.changeAndWait(tx -> {
            new Payload("audit.checkpoint", tx.now(), new Data(note))
                    .queue(tx, tx.moment().newId(), null);
            return note;
        });
    }
}
