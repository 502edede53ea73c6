package dev.nodgate.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nodgate.events.Service;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class CallerTokensTest {
    private static final String KEY = "k".repeat(32);
    private static final Operator OPERATOR = new Operator("operator-1", List.of("finance"));

    private Instant now = Instant.now();
    private final CallerTokens tokens = new CallerTokens(Service.APPROVAL, KEY, () -> now);

    @Test
    void anOperatorWhoNeverPausesAlwaysHasAGoodToken() {
        for (int second = 0; second < 200; second++) {
            assertThat(tokens.verify(tokens.tokenFor(OPERATOR))).contains(OPERATOR);
            now = now.plusSeconds(1);
        }
    }

    @Test
    void aTokenThatWasTakenBeforeStillExpires() {
        String token = tokens.tokenFor(OPERATOR);
        assertThat(tokens.verify(token)).contains(OPERATOR);

        now = now.plusSeconds(60);
        assertThat(tokens.verify(token)).isEmpty();
    }

    @Test
    void aLostGroupIsLostAtOnce() {
        tokens.tokenFor(OPERATOR);
        var demoted = new Operator(OPERATOR.name(), List.of());

        assertThat(tokens.verify(tokens.tokenFor(demoted))).contains(demoted);
    }

    @Test
    void aTokenOpensOnlyItsReceiver() {
        assertThat(new CallerTokens(Service.AUDIT, KEY).verify(tokens.tokenFor(OPERATOR)))
                .isEmpty();
    }
}
