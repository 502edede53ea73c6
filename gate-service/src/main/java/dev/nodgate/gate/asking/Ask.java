package dev.nodgate.gate.asking;

import dev.nodgate.gate.authority.Speaker;
import dev.nodgate.policy.call.Call;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A call as it arrived.
 *
 * @param ignoredFields top-level fields that a call does not have
 * @param joinsPending whether it shares a request that is already waiting for the same call in the same run
 * @param patience the longest {@code delay} that the caller will sit out
 */
public record Ask(
        Call call,
        Speaker speaker,
        @Nullable String idempotencyKey,
        List<String> ignoredFields,
        boolean joinsPending,
        Duration patience) {
    public static final Duration PATIENT = Duration.ofDays(1);
    public static final String TOO_SLOW = "delayed";

    public Ask(Call call, Speaker speaker, @Nullable String idempotencyKey, List<String> ignoredFields) {
        this(call, speaker, idempotencyKey, ignoredFields, false, PATIENT);
    }
}
