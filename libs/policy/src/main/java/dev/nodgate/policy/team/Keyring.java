package dev.nodgate.policy.team;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.hash.Hashing;
import dev.nodgate.events.AgentKey;
import dev.nodgate.events.AuthorityEvent;
import dev.nodgate.events.Entropy;
import dev.nodgate.policy.Glob;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The credentials that agents may use. Immutable. */
public final class Keyring {
    public static final Keyring INITIAL = new Keyring(true, List.of());

    private static final String TOKEN_PREFIX = "ngk_";

    public record Key(AgentKey stored, List<Glob> agents) {
        public boolean covers(String agent) {
            return Glob.anyMatches(agents, agent);
        }
    }

    private final boolean sharedToken;
    private final List<Key> keys;
    private final Map<String, Key> byDigest = new HashMap<>();

    public Keyring(boolean sharedToken, List<AgentKey> stored) {
        this.sharedToken = sharedToken;
        keys = stored.stream()
                .map(key -> new Key(key, key.agents().stream().map(Glob::of).toList()))
                .toList();
        for (Key key : keys) {
            byDigest.put(key.stored().digest(), key);
            if (key.stored().previous() != null)
                byDigest.put(key.stored().previous().digest(), key);
        }
    }

    public static String newToken() {
        return TOKEN_PREFIX + Entropy.secret();
    }

    public static boolean isKeyToken(String token) {
        return token.startsWith(TOKEN_PREFIX);
    }

    /** A token has 256 random bits, so a fast hash is enough. */
    public static String digestOf(String token) {
        return Hashing.sha256().hashString(token, UTF_8).toString();
    }

    public boolean acceptsSharedToken() {
        return sharedToken;
    }

    public Optional<Key> find(String digest, Instant now) {
        return Optional.ofNullable(byDigest.get(digest))
                .filter(key -> key.stored().digest().equals(digest)
                        || now.isBefore(requireNonNull(key.stored().previous()).worksUntil()));
    }

    /** By name and not by the credential used, so that the shared token is no way around a bar on the owner. */
    public List<String> ownersOf(String agent) {
        return keys.stream()
                .filter(key -> key.covers(agent))
                .map(key -> key.stored().owner())
                .distinct()
                .sorted()
                .toList();
    }

    public Keyring after(AuthorityEvent.OfKeys change) {
        Stream<AgentKey> held = keys.stream().map(Key::stored);
        if (change instanceof AuthorityEvent.SharedTokenSet set) return new Keyring(set.enabled(), held.toList());
        if (change instanceof AuthorityEvent.KeyIssued issued) {
            held = Stream.concat(held, Stream.of(issued.agentKey()));
        } else if (change instanceof AuthorityEvent.KeyRotated rotated) {
            held = held.map(key -> key.id().equals(rotated.keyId())
                    ? key.rotated(rotated.content().digest(), rotated.oldWorksUntil())
                    : key);
        } else {
            held = held.filter(key -> !key.id().equals(((AuthorityEvent.KeyRevoked) change).keyId()));
        }
        return new Keyring(sharedToken, held.toList());
    }
}
