package dev.nodgate.audit.log;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import com.google.common.hash.Hashing;
import dev.nodgate.kit.messaging.Delivery;
import jakarta.ws.rs.HEAD;
import java.util.Base64;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ProjectionTest {
    private static final String HEAD = "{\"type\":\"x.new\",\"at\":\"2030-01-01T09:00:00Z\",\"more\":{\"content\":1}";

    private static List<Entry> project(String payload) {
        return Projection.entriesOf(new Delivery("id", "topic", payload.getBytes(UTF_8)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ,"content":{"n":1.10,"s":"\\u0000,}😀","o":{"a":[{}]}}} | ,"n":1.10,"s":"\\u0000,}😀","o":{"a":[{}]}}
            ,"content":{}}                                          | }
            }                                                       | }
            """)
    void cutsAnEventIntoALeafAndSaltedContent(String tail, String afterSalt) {
        List<Entry> entries = project((HEAD + tail + "\n").repeat(2));

        assertThat(entries).hasSize(2);
        assertThat(entries.get(0).content()).isNotEqualTo(entries.get(1).content());
        for (Entry entry : entries) {
            assertThat(new String(entry.content(), UTF_8))
                    .matches("\\{\"salt\":\"\\p{XDigit}{32}\"" + Pattern.quote(afterSalt));
            assertThat(new String(entry.leaf(), UTF_8))
                    .isEqualTo(HEAD + ",\"content_hash\":\"" + Hashing.sha256().hashBytes(entry.content()) + "\"}");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "junk",
                "[]",
                "{}",
                "{\"content\":{}}",
                "{\"type\":\"audit.erased\",\"at\":\"2030-01-01T09:00:00Z\"}",
                "{\"type\":\"audit.erased\",\"type\":\"x\",\"at\":\"2030-01-01T09:00:00Z\"}",
                HEAD + ",\n\"a\":1}",
                HEAD + ",\"content\":{},\"late\":1}"
            })
    void logsTheBytesOfAnUnreadableRecord(String payload) {
        Entry entry = Iterables.getOnlyElement(project(payload));

        assertThat(entry.facets().type()).isEqualTo("record.unreadable");
        assertThat(new String(entry.content(), UTF_8))
                .endsWith("\"" + Base64.getEncoder().encodeToString(payload.getBytes(UTF_8)) + "\"}");
    }
}
