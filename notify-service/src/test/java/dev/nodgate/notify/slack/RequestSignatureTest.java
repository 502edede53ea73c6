package dev.nodgate.notify.slack;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import org.junit.jupiter.api.Test;

/** The vector is from Slack's documentation. */
class RequestSignatureTest {
    private static final long SIGNED_AT = 1531420618;
    private static final String SIGNATURE = "v0=a2114d57b48eac39b9ad189dd8316235a7b4a8d21a10bd27519666489c69b503";
    private static final String BODY = "token=xyzz0WbapA4vBCDEFasx0q6G&team_id=T1DC2JH3J&team_domain=testteamnow"
            + "&channel_id=G8PSS9T3V&channel_name=foobar&user_id=U2CERLKJA&user_name=roadrunner"
            + "&command=%2Fwebhook-collect&text=&response_url=https%3A%2F%2Fhooks.slack.com%2Fcommands"
            + "%2FT1DC2JH3J%2F397700885554%2F96rGlfmibIGlgcZRskXaIFfN"
            + "&trigger_id=398738663015.47445629121.803a0bc887a14d10d2c447fce8b6703c";

    private static boolean accepts(String body, long secondsLater) {
        return new RequestSignature("8f742231b10e8888abcd99yyyzzz85a5")
                .vouchesFor(
                        String.valueOf(SIGNED_AT), body, SIGNATURE, Instant.ofEpochSecond(SIGNED_AT + secondsLater));
    }

    @Test
    void acceptsOnlyTheSignedBodyWithinFiveMinutes() {
        assertThat(accepts(BODY, 300)).isTrue();
        assertThat(accepts(BODY, 301)).isFalse();
        assertThat(accepts(BODY, -301)).isFalse();
        assertThat(accepts(BODY + "x", 0)).isFalse();
    }
}
