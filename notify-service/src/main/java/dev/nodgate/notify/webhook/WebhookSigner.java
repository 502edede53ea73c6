package dev.nodgate.notify.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import com.google.common.hash.Hashing;
import com.google.common.io.BaseEncoding;
import java.util.Base64;
import java.util.List;

/** Makes the {@code webhook-signature} header. With several secrets, as while one replaces another, it has one for each. */
final class WebhookSigner {
    private static final int MIN_KEY_BYTES = 24;

    private final List<byte[]> keys;

    WebhookSigner(String secrets) {
        keys = Splitter.on(',')
                .splitToStream(secrets)
                .map(WebhookSigner::decode)
                .toList();
    }

    private static byte[] decode(String secret) {
        String encoded = secret.replaceFirst("^whsec_", "");
        var base64 = BaseEncoding.base64();
        if (base64.canDecode(encoded) && base64.decode(encoded).length >= MIN_KEY_BYTES) return base64.decode(encoded);
        throw new IllegalStateException(
                "NODGATE_WEBHOOK_SECRET must be whsec_ and at least 24 bytes in base64, as from: echo whsec_$(openssl rand -base64 32)");
    }

    String sign(String id, long timestamp, byte[] body) {
        return keys.stream()
                .map(key -> Hashing.hmacSha256(key)
                        .newHasher()
                        .putString(id + "." + timestamp + ".", UTF_8)
                        .putBytes(body)
                        .hash()
                        .asBytes())
                .map(signature -> "v1," + Base64.getEncoder().encodeToString(signature))
                .collect(joining(" "));
    }
}
