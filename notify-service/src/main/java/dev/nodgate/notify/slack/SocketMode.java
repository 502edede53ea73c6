package dev.nodgate.notify.slack;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.slack.api.socket_mode.SocketModeClient;
import com.slack.api.socket_mode.request.InteractiveEnvelope;
import com.slack.api.socket_mode.response.AckResponse;
import dev.nodgate.events.json.Wire;
import dev.nodgate.kit.Background;
import dev.nodgate.notify.Secrets;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;

/** Takes clicks over a connection that this service opens, so that it needs no public address. */
@Singleton
public class SocketMode {
    private final SlackAccess slack;
    private final ClickInbox clicks;
    private final Secrets secrets;

    SocketMode(SlackAccess slack, ClickInbox clicks, Secrets secrets) {
        this.slack = slack;
        this.clicks = clicks;
        this.secrets = secrets;
    }

    /** Only the first connection is retried here. After that the SDK reconnects by itself. */
    public void start(Background background) {
        slack.appToken.ifPresent(token -> background.repeat("socket-mode", Duration.ofSeconds(5), () -> {
            try (SocketModeClient client = slack.sdk().socketMode(token, SocketModeClient.Backend.JavaWebSocket)) {
                client.addInteractiveEnvelopeListener(envelope -> take(envelope, client));
                client.connect();
                new CountDownLatch(1).await();
            } catch (IOException | RuntimeException e) {
                throw new IOException(secrets.scrub(String.valueOf(e.getMessage())));
            }
        }));
    }

    /** A click that could not be stored is not acknowledged, so Slack tells its user that it failed. */
    private void take(InteractiveEnvelope envelope, SocketModeClient client) {
        var unused = clicks.accept(Wire.read(envelope.getPayload().toString().getBytes(UTF_8), JsonNode.class))
                .thenRun(() -> client.sendSocketModeResponse(AckResponse.builder()
                        .envelopeId(envelope.getEnvelopeId())
                        .build()));
    }
}
