package dev.nodgate.notify.webhook;

import dev.nodgate.api.Destinations;
import dev.nodgate.events.ActionEvent;
import dev.nodgate.events.Event;
import dev.nodgate.events.PlanEvent;
import dev.nodgate.events.json.Json;
import dev.nodgate.events.json.Wire;
import dev.nodgate.kit.store.Store;
import dev.nodgate.kit.store.Tx;
import dev.nodgate.notify.DestinationSetting;
import dev.nodgate.notify.Secrets;
import dev.nodgate.notify.delivery.Attempt;
import dev.nodgate.notify.delivery.Courier;
import dev.nodgate.notify.delivery.Lane;
import dev.nodgate.notify.delivery.Medium;
import dev.nodgate.notify.delivery.Notice;
import dev.nodgate.notify.delivery.NoticeTable;
import dev.nodgate.notify.subjects.Subject;
import jakarta.inject.Singleton;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Posts requests, decisions, violations and checkpoints to one address. */
@Singleton
public class Webhooks implements Courier {
    private static final int GONE = 410;

    private record Payload(String type, Instant timestamp, Object data) {}

    private record Endpoint(URI url, WebhookSigner signer, HttpClient http) {}

    private final Optional<Endpoint> endpoint;
    private volatile Instant since = Instant.EPOCH;
    private volatile boolean gone;

    Webhooks(Secrets secrets) {
        endpoint = secrets.url(DestinationSetting.NODGATE_WEBHOOK_URL, "https", "http")
                .map(url -> new Endpoint(
                        url,
                        new WebhookSigner(secrets.secret(DestinationSetting.NODGATE_WEBHOOK_SECRET)
                                .orElse("")),
                        HttpClient.newBuilder()
                                .version(HttpClient.Version.HTTP_1_1)
                                .connectTimeout(TIMEOUT)
                                .build()));
    }

    /** Notes when the webhook was first set up, or that it no longer is. */
    public void start(Store store) {
        since = store.changeAndWait(tx -> {
            if (endpoint.isEmpty()) tx.sql().execute("delete from webhook_since");
            else tx.sql().execute("insert into webhook_since (at) values (?) on conflict do nothing", tx.now());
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
        offer(tx, event.id(), about, event.type(), event.at(), Wire.read(Wire.bytes(event), Json.class));
    }

    void offer(Tx tx, UUID id, @Nullable UUID about, String type, Instant at, Object data) {
        NoticeTable.add(
                tx,
                Notice.of(
                        id, Lane.of(Medium.WEBHOOK), Notice.Kind.EVENT, about, Wire.bytes(new Payload(type, at, data))),
                tx.now());
    }

    @Override
    public Set<Medium> media() {
        return endpoint.isPresent() ? Set.of(Medium.WEBHOOK) : Set.of();
    }

    @Override
    public List<Lane> defaultLanes() {
        return media().stream().map(Lane::of).toList();
    }

    @Override
    public List<Destinations.Destination> describe() {
        String detail = endpoint.map(set -> "To " + set.url().getHost()
                        + (gone ? ", which says that it is gone. A test message tries it again" : ""))
                .orElse("Set NODGATE_WEBHOOK_URL");
        return List.of(new Destinations.Destination("Webhook", endpoint.isPresent() && !gone, detail));
    }

    @Override
    public Attempt send(Notice notice, @Nullable Subject subject)
            throws InterruptedException, ExecutionException, TimeoutException {
        boolean isTest = notice.kind() == Notice.Kind.TEST;
        if (gone && !isTest) return new Attempt.Deferred("Not tried, because the endpoint answered 410.");
        byte[] body = isTest
                ? Wire.bytes(new Payload("test", Instant.now(), new PlanEvent.Reason(TEST_TEXT)))
                : notice.payload();
        HttpResponse<Void> response = post(endpoint.orElseThrow(), notice.id().toString(), body);
        int status = response.statusCode();
        if (isTest || status == GONE) gone = status == GONE;
        return status / 100 == 2
                ? Attempt.SENT
                : Attempt.Deferred.after(
                        "It answered " + status + ".",
                        response.headers().firstValue("Retry-After").orElse(null));
    }

    private static HttpResponse<Void> post(Endpoint to, String id, byte[] body)
            throws InterruptedException, ExecutionException, TimeoutException {
        long now = Instant.now().getEpochSecond();
        var request = HttpRequest.newBuilder(to.url())
                .header("Content-Type", "application/json")
                .header("webhook-id", id)
                .header("webhook-timestamp", String.valueOf(now))
                .header("webhook-signature", to.signer().sign(id, now, body))
                .POST(HttpRequest.BodyPublishers.ofByteArray(body));
        var exchange = to.http().sendAsync(request.build(), HttpResponse.BodyHandlers.discarding());
        try {
            // The request's own timeout would end with the headers.
            return exchange.get(TIMEOUT.toMillis(), TimeUnit.MILLISECONDS);
        } finally {
            exchange.cancel(true);
        }
    }
}
