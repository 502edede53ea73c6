package dev.nodgate.notify.slack;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.slack.api.app_backend.SlackSignature;
import java.security.MessageDigest;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Checks that a request is Slack's, and fresh. The SDK's own check takes any future time, and compares in uneven time. */
record RequestSignature(String secret) {
    private static final Duration TOLERANCE = Duration.ofMinutes(5);

    boolean vouchesFor(@Nullable String timestamp, String body, @Nullable String signature, Instant now) {
        if (timestamp == null || signature == null || !timestamp.matches("\\d{1,12}")) return false;
        if (Math.abs(Long.parseLong(timestamp) - now.getEpochSecond()) > TOLERANCE.toSeconds()) return false;
        return MessageDigest.isEqual(
                signature.getBytes(UTF_8),
                new SlackSignature.Generator(secret).generate(timestamp, body).getBytes(UTF_8));
    }

    @Override
    public String toString() {
        return "RequestSignature[...]";
    }
}
