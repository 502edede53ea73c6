package dev.nodgate.gate.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nodgate.gate.GateSettings;
import dev.nodgate.kit.http.Problem;
import dev.nodgate.policy.PolicySet;
import dev.nodgate.policy.Rulebook;
import dev.nodgate.policy.walls.Walls;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AdmissionTest {
    private static final String TOKEN = "a-token-that-is-long-enough";

    @ParameterizedTest
    @CsvSource({
        "LOOPBACK, 127.0.0.1, true",
        "LOOPBACK, ::1, true",
        "LOOPBACK, 10.0.0.1, false",
        "PRIVATE_NETWORK, 172.16.0.1, true",
        "PRIVATE_NETWORK, fd00::1, true",
        "PRIVATE_NETWORK, 172.32.0.1, false",
        "PRIVATE_NETWORK, 2001:db8::1, false"
    })
    void withNoTokenOnlyTheTrustedNetworkGetsIn(GateSettings.Trust trust, String peer, boolean admitted) {
        var admission = new Admission(Optional.empty(), Optional.of(trust));

        assertThat(admits(admission, null, peer)).isEqualTo(admitted);
    }

    @Test
    void aTokenSwitchesTrustOff() {
        var admission = new Admission(Optional.of(TOKEN), Optional.of(GateSettings.Trust.LOOPBACK));

        assertThat(admits(admission, null, "127.0.0.1")).isFalse();
        assertThat(admits(admission, "Bearer " + TOKEN + "x", "127.0.0.1")).isFalse();
        assertThat(admits(admission, "bearer " + TOKEN, "2001:db8::1")).isTrue();
    }

    private static boolean admits(Admission admission, @Nullable String authorization, String peer) {
        try {
            admission.check(authorization, () -> peer, new Rulebook(0, PolicySet.EMPTY, Walls.initial(List.of())));
            return true;
        } catch (Problem refusal) {
            return false;
        }
    }
}
