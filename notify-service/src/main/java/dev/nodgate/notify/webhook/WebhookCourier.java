package dev.nodgate.notify.webhook;

import dev.nodgate.api.Destinations;
import dev.nodgate.events.PlanEvent;
import dev.nodgate.events.json.Wire;
import dev.nodgate.notify.DestinationSetting;
import dev.nodgate.notify.Secrets;
import dev.nodgate.notify.delivery.Attempt;
import dev.nodgate.notify.delivery.Courier;
import dev.nodgate.notify.delivery.Lane;
import dev.nodgate.notify.delivery.Medium;
import dev.nodgate.notify.delivery.Notice;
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
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Posts requests, decisions, violations and checkpoints to one address. */
@Singleton
public class WebhookCourier implements Courier {
    private static final int GONE = 410;

    private record Endpoint(URI url, WebhookSigner signer, HttpClient http) {}

    private final Optional<Endpoint> endpoint;

    private volatile boolean gone;

    WebhookCourier(Secrets secrets) {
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

    public boolean isSetUp() {
        return endpoint.isPresent();
    }

    @Override
    public Set<Medium> media() {
        return isSetUp() ? Set.of(Medium.WEBHOOK) : Set.of();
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
        return List.of(new Destinations.Destination("Webhook", isSetUp() && !gone, detail));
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
