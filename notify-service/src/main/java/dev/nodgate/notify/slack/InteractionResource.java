package dev.nodgate.notify.slack;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nodgate.events.json.Wire;
import dev.nodgate.kit.http.Problem;
import io.netty.handler.codec.http.QueryStringDecoder;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jboss.resteasy.reactive.RestHeader;
import org.jspecify.annotations.Nullable;

/** The app's request URL: the one path of this service that Slack must reach. */
@Path("/slack/interactions")
public class InteractionResource {
    /** Slack waits three seconds. */
    private static final Duration ACKNOWLEDGE_WITHIN = Duration.ofMillis(2500);

    private final Optional<RequestSignature> signature;
    private final ClickInbox clicks;

    InteractionResource(SlackAccess slack, ClickInbox clicks) {
        signature = slack.signingSecret.map(RequestSignature::new);
        this.clicks = clicks;
    }

    @POST
    public Response interact(
            @RestHeader("X-Slack-Request-Timestamp") @Nullable String timestamp,
            @RestHeader("X-Slack-Signature") @Nullable String given,
            byte[] bytes) {
        String body = new String(bytes, UTF_8);
        if (signature
                .filter(check -> check.vouchesFor(timestamp, body, given, Instant.now()))
                .isEmpty()) {
            throw Problem.unauthorized("This is not a fresh request signed by Slack.");
        }
        JsonNode payload;
        try {
            List<String> fields =
                    new QueryStringDecoder(body, false).parameters().getOrDefault("payload", List.of("{}"));
            payload = Wire.mapper().readTree(fields.get(0));
        } catch (IOException | IllegalArgumentException e) {
            throw Problem.invalid("The form's \"payload\" is not JSON.");
        }
        clicks.accept(payload)
                .orTimeout(ACKNOWLEDGE_WITHIN.toMillis(), TimeUnit.MILLISECONDS)
                .join();
        return Response.ok().build();
    }
}
