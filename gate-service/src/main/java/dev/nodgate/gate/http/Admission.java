package dev.nodgate.gate.http;

import com.google.common.net.InetAddresses;
import dev.nodgate.gate.GateSettings;
import dev.nodgate.gate.authority.Speaker;
import dev.nodgate.kit.http.BearerToken;
import dev.nodgate.kit.http.Problem;
import dev.nodgate.policy.Rulebook;
import dev.nodgate.policy.team.Keyring;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Who may call the gate: holders of a key and, until that is turned off, of the shared token or, where there is none, a trusted network. */
final class Admission {
    private final @Nullable BearerToken token;
    private final GateSettings.@Nullable Trust trust;

    Admission(Optional<String> token, Optional<GateSettings.Trust> trust) {
        if (token.isEmpty() && trust.isEmpty()) {
            throw new IllegalStateException("The gate would be open to anyone. Set NODGATE_GATE_TOKEN, "
                    + "or set NODGATE_GATE_TRUST to loopback or private-network.");
        }
        this.token = token.map(secret -> new BearerToken("NODGATE_GATE_TOKEN", secret))
                .orElse(null);
        this.trust = trust.orElse(null);
    }

    /** The peer is the socket's address; never a header's, which the caller writes */
    Speaker check(@Nullable String authorization, Supplier<String> peer, Rulebook rulebook) {
        String presented = BearerToken.valueOf(authorization);
        boolean isKey = Keyring.isKeyToken(presented);
        if (!isKey) checkShared(authorization, peer);
        if (rulebook.version() < 0)
            throw Problem.unavailable("The gate has not yet loaded which credentials it may take.");
        return isKey ? Speaker.ofKey(presented, rulebook.keys()) : Speaker.SHARED.requireLive(rulebook.keys());
    }

    private void checkShared(@Nullable String authorization, Supplier<String> peer) {
        if (token != null) {
            if (token.isPresentedIn(authorization)) return;
            throw Problem.unauthorized("Send the agent token as \"Authorization: Bearer TOKEN\".");
        }
        InetAddress address = InetAddresses.forString(peer.get());
        if (address.isLoopbackAddress() || (trust == GateSettings.Trust.PRIVATE_NETWORK && isPrivate(address))) return;
        throw new Problem(403, "untrusted_network", "This gate does not take calls from your network.");
    }

    private static boolean isPrivate(InetAddress address) {
        if (address instanceof Inet4Address) return address.isSiteLocalAddress();
        // fc00::/7, which the JDK does not count as site-local.
        return (address.getAddress()[0] & 0xfe) == 0xfc;
    }
}
