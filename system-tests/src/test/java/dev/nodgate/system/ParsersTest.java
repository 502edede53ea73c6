package dev.nodgate.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatCode;

import com.google.common.primitives.Bytes;
import dev.nodgate.fuzz.Parser;
import java.util.ArrayList;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A quick, seeded cousin of scripts/fuzz. */
class ParsersTest {
    @ParameterizedTest
    @EnumSource(Parser.class)
    void aDamagedInputIsReadOrRefusedWithItsCause(Parser parser) {
        var random = new Random(1);
        for (int round = 0; round < 400; round++) {
            var input = new ArrayList<>(Bytes.asList(parser.sample()));
            for (int change = random.nextInt(4); change >= 0 && input.size() > 1; change--) {
                int at = random.nextInt(input.size());
                switch (random.nextInt(3)) {
                    case 0 -> input.remove(at);
                    case 1 -> input.add(at, input.get(random.nextInt(input.size())));
                    default ->
                        input.subList(at + 1, Math.min(input.size(), at + 20)).clear();
                }
            }
            byte[] damaged = Bytes.toArray(input);
            assertThatCode(() -> parser.survive(damaged))
                    .as(new String(damaged, UTF_8))
                    .doesNotThrowAnyException();
        }
    }
}
