package dev.nodgate.policy.call;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import dev.nodgate.events.json.Json;
import java.util.Map;

/** The hash that binds a decision to a call's real tool, parameters and context. */
public final class ParamsHash {
    private static final String KEYED = "hmac-sha256:";

    private final HashFunction hmac;

    public ParamsHash(String key) {
        hmac = Hashing.hmacSha256(key.getBytes(UTF_8));
    }

    public static String plain(Call call) {
        return "sha256:" + Hashing.sha256().hashBytes(payload(call));
    }

    /** For a call with a masked value, which could be guessed from a plain hash. */
    public String keyed(Call call) {
        return KEYED + hmac.hashBytes(payload(call));
    }

    /** Hashes the way {@code hash} was made, so a policy that changes what is masked voids no approval. */
    public boolean matches(String hash, Call call) {
        return hash.equals(hash.startsWith(KEYED) ? keyed(call) : plain(call));
    }

    private static byte[] payload(Call call) {
        var tool = new Json.Str(call.tool());
        Json.Obj context = call.context();
        return CanonicalJson.of(new Json.Obj(
                context == null
                        ? Map.of("tool", tool, "params", call.params())
                        : Map.of("tool", tool, "params", call.params(), "context", context)));
    }
}
