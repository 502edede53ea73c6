package dev.nodgate.notify.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

/** The vector is the Standard Webhooks project's. */
class WebhookSignerTest {
    private static final String SECRET = "whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw";
    private static final String SIGNATURE = "v1,g0hM9SsE+OTPJTGt/tmIKtSyZlE3uFJELVlNIOLJ1OE=";

    private static String sign(String secrets) {
        return new WebhookSigner(secrets)
                .sign("msg_p5jXN8AQM9LWM0D4loKWxJek", 1614265330, "{\"test\": 2432232314}".getBytes(UTF_8));
    }

    @Test
    void signsWithEachSecret() {
        assertThat(sign(SECRET)).isEqualTo(SIGNATURE);
        assertThat(sign("whsec_" + "A".repeat(32) + "," + SECRET))
                .startsWith("v1,")
                .endsWith(" " + SIGNATURE);
    }

    @Test
    void refusesAWeakSecretWithoutRepeatingIt() {
        assertThatThrownBy(() -> sign("whsec_c2hvcnQ="))
                .hasMessageContaining("24 bytes")
                .hasMessageNotContaining("c2hvcnQ");
    }
}
