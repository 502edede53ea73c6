package dev.nodgate.dashboard.signin;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LoopbackTest {
    @ParameterizedTest
    @CsvSource({
        "127.0.0.1, 127.0.0.1:8080, Accept, true",
        "::1, [::1]:8080, Accept, true",
        "127.0.0.1, LOCALHOST, Accept, true",
        "10.0.0.1, localhost, Accept, false",
        "127.0.0.1, localhost.example.com, Accept, false",
        "127.0.0.1, 127.0.0.1.example.com, Accept, false",
        "127.0.0.1, , Accept, false",
        "127.0.0.1, localhost, X-Forwarded-Proto, false",
        "127.0.0.1, localhost, forwarded, false",
        "127.0.0.1, localhost, X-Real-IP, false",
        "127.0.0.1, localhost, Via, false"
    })
    void onlyAnUnforwardedLoopbackRequestIsDirect(String peer, String host, String header, boolean direct) {
        assertThat(Loopback.isDirect(peer, host, Set.of(header))).isEqualTo(direct);
    }
}
