package dev.nodgate.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.nodgate.events.Service;
import java.time.InstantSource;
import java.util.Optional;
import org.jose4j.jwa.AlgorithmConstraints;
import org.jose4j.jws.AlgorithmIdentifiers;
import org.jose4j.jws.JsonWebSignature;
import org.jose4j.jwt.JwtClaims;
import org.jose4j.jwt.MalformedClaimException;
import org.jose4j.jwt.NumericDate;
import org.jose4j.jwt.consumer.InvalidJwtException;
import org.jose4j.jwt.consumer.JwtConsumer;
import org.jose4j.jwt.consumer.JwtConsumerBuilder;
import org.jose4j.keys.HmacKey;
import org.jose4j.lang.JoseException;
import org.jspecify.annotations.Nullable;

/**
 * The short-lived JWTs with which the dashboard vouches for an operator. Each receiver has a key of its own, so none
 * can speak to another.
 */
public final class CallerTokens {
    private static final int LIFE_SECONDS = 60;

    /** Signing and checking cost a twentieth of a decision, so a token serves for this long. */
    private static final int REUSE_SECONDS = 5;

    private static final int MAX_KEPT = 1000;

    /** The period is by the clock that tokens expire by, which goes on while a machine sleeps. */
    private record Need(Operator operator, long period) {}

    private record Verified(Operator operator, NumericDate expiry) {}

    private final InstantSource clock;
    private final HmacKey key;
    private final String audience;
    private final JwtConsumer verifier;
    private final Cache<Need, String> signed =
            CacheBuilder.newBuilder().maximumSize(MAX_KEPT).build();
    private final Cache<String, Verified> verified =
            CacheBuilder.newBuilder().maximumSize(MAX_KEPT).build();

    public CallerTokens(Service receiver, String key) {
        this(receiver, key, InstantSource.system());
    }

    CallerTokens(Service receiver, String key, InstantSource clock) {
        this.clock = clock;
        this.key = new HmacKey(key.getBytes(UTF_8));
        audience = receiver.word();
        verifier = new JwtConsumerBuilder()
                .setVerificationKey(this.key)
                .setJwsAlgorithmConstraints(
                        AlgorithmConstraints.ConstraintType.PERMIT, AlgorithmIdentifiers.HMAC_SHA256)
                .setExpectedAudience(audience)
                .setRequireSubject()
                .setRequireExpirationTime()
                .build();
    }

    public String tokenFor(Operator operator) {
        return signed.asMap().computeIfAbsent(new Need(operator, now() / REUSE_SECONDS), need -> sign(operator));
    }

    private String sign(Operator operator) {
        var claims = new JwtClaims();
        claims.setSubject(operator.name());
        claims.setStringListClaim("groups", operator.groups());
        claims.setAudience(audience);
        claims.setExpirationTime(NumericDate.fromSeconds(now() + LIFE_SECONDS));
        var token = new JsonWebSignature();
        token.setPayload(claims.toJson());
        token.setKey(key);
        token.setAlgorithmHeaderValue(AlgorithmIdentifiers.HMAC_SHA256);
        try {
            return token.getCompactSerialization();
        } catch (JoseException e) {
            throw new IllegalStateException("The key for " + audience + " must be at least 32 bytes long", e);
        }
    }

    public Optional<Operator> verify(String token) {
        return Optional.ofNullable(verified.asMap().computeIfAbsent(token, this::check))
                .filter(found -> now() < found.expiry().getValue())
                .map(Verified::operator);
    }

    private @Nullable Verified check(String token) {
        try {
            JwtClaims claims = verifier.processToClaims(token);
            return new Verified(
                    new Operator(claims.getSubject(), claims.getStringListClaimValue("groups")),
                    claims.getExpirationTime());
        } catch (InvalidJwtException | MalformedClaimException e) {
            return null;
        }
    }

    private long now() {
        return clock.instant().getEpochSecond();
    }
}
