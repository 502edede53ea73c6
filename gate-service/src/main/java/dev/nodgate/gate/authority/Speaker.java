package dev.nodgate.gate.authority;

import static java.util.Objects.requireNonNull;

import dev.nodgate.kit.http.Problem;
import dev.nodgate.policy.team.Keyring;
import java.time.Instant;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The credential behind a request, which fixes the agents that it may speak for. With no key, it speaks for any.
 *
 * @param digest of the token that was presented
 */
public record Speaker(Keyring.@Nullable Key key, String digest) {
    public static final Speaker SHARED = new Speaker(null, "");

    public static Speaker ofKey(String token, Keyring keys) {
        String digest = Keyring.digestOf(token);
        return new Speaker(keys.find(digest, Instant.now()).orElseThrow(Speaker::deadKey), digest);
    }

    /** Checked again before each go-ahead, which can come minutes after the request. */
    public Speaker requireLive(Keyring keys) {
        if (key == null && !keys.acceptsSharedToken())
            throw Problem.unauthorized("The shared token is turned off. Send this agent's key.");
        if (key != null && keys.find(digest, Instant.now()).isEmpty()) throw deadKey();
        return this;
    }

    public boolean speaksFor(String agent) {
        return key == null || key.covers(agent);
    }

    public String require(String agent) {
        if (speaksFor(agent)) return agent;
        String names = String.join(", ", requireNonNull(key).stored().agents());
        throw new Problem(403, "wrong_agent", "This key may speak only for these agents: " + names + ".");
    }

    public @Nullable UUID keyId() {
        return key == null ? null : key.stored().id();
    }

    private static Problem deadKey() {
        return Problem.unauthorized("This key is unknown, rotated or revoked.");
    }
}
