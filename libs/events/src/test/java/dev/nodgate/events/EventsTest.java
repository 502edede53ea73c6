package dev.nodgate.events;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nodgate.events.json.Json;
import dev.nodgate.events.json.Wire;
import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EventsTest {
    private static ActionEvent.Judged judged(Json params) {
        var content = new CallContent(
                params, "sha256:00", null, null, null, null, null, null, "why", null, null, null, null, null);
        return new ActionEvent.Judged(
                Ids.next(),
                Instant.parse("2030-01-01T09:00:00Z"),
                Ids.next(),
                "agent",
                "tool",
                Status.ALLOWED,
                Tier.AUTO,
                "rule",
                List.of("policy@1"),
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                content);
    }

    @Property(seed = "1", tries = 300)
    void anyTextSurvivesOnOneLine(@ForAll("texts") String text) throws IOException {
        Event event = judged(new Json.Obj(Map.of(text, new Json.Str(text))));
        byte[] json = Wire.bytes(event);

        assertThat(json).doesNotContain((byte) '\n');
        assertThat(Events.read(json)).isEqualTo(event);
    }

    /** Long ones put surrogate pairs across the writer's buffer boundaries. */
    @Provide
    Arbitrary<String> texts() {
        return Combinators.combine(
                        Arbitraries.of("a", "\0", "\n", "\"", "\\", "é", "😀", "\u2028", "\uffff")
                                .list()
                                .ofMaxSize(9),
                        Arbitraries.of(1, 1500))
                .as((parts, times) -> String.join("", parts).repeat(times));
    }

    @ParameterizedTest
    @ValueSource(strings = {"1.10", "1e2", "-0", "-0.0", "123456789012345678901234567890", "0.1000000000000000000001"})
    void numbersStayAsWritten(String literal) throws IOException {
        Event event = judged(new Json.Obj(Map.of("n", new Json.Num(literal))));

        assertThat(Events.read(Wire.bytes(event))).isEqualTo(event);
    }

    @Test
    void contentIsTheLastFieldOfEveryEventThatHasIt() {
        assertThat(Events.typesOf(Event.class)).isNotEmpty().allSatisfy(type -> {
            List<String> fields = Arrays.stream(type.getRecordComponents())
                    .map(RecordComponent::getName)
                    .toList();
            assertThat(fields.indexOf("content")).as(type.getName()).isIn(-1, fields.size() - 1);
        });
        assertThat(new String(Wire.bytes(judged(Json.Obj.EMPTY)), UTF_8))
                .startsWith("{\"type\":\"action.judged\",\"v\":1,")
                .endsWith("\"reason\":\"why\"}}");
    }

    @Test
    void anIncompleteOrNewerEventIsUnreadable() {
        String json = new String(Wire.bytes(judged(Json.Obj.EMPTY)), UTF_8);

        assertThatThrownBy(() -> Events.read(json.replace("\"v\":1", "\"v\":2").getBytes(UTF_8)))
                .isInstanceOf(IOException.class);
        assertThatThrownBy(
                        () -> Events.read(json.replace("params_hash", "other").getBytes(UTF_8)))
                .hasMessageContaining("paramsHash");
        assertThatThrownBy(() -> Events.read("null".getBytes(UTF_8))).isInstanceOf(IOException.class);
    }

    @Test
    void hiddenCharactersAreShown() {
        assertThat(VisibleText.of("a\u202Eb\u001B[2J\u200B\n😀")).isEqualTo("a⟦U+202E⟧b⟦U+001B⟧[2J⟦U+200B⟧\n😀");
    }
}
