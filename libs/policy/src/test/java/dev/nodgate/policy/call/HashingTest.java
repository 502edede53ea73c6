package dev.nodgate.policy.call;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.hash.Hashing;
import dev.nodgate.events.json.Json;
import dev.nodgate.policy.Calls;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class HashingTest {
    @ParameterizedTest
    @ValueSource(strings = {"arrays", "french", "structures", "unicode", "values", "weird"})
    void matchesThePublicRfc8785Cases(String name) throws IOException {
        Path cases = Path.of(System.getProperty("nodgate.home"), "../shared/data/jcs");
        assumeTrue(Files.isDirectory(cases));

        Json input = Calls.json(Files.readString(cases.resolve("input/" + name + ".json")));

        assertThat(CanonicalJson.of(input)).isEqualTo(Files.readAllBytes(cases.resolve("output/" + name + ".json")));
    }

    @ParameterizedTest
    @CsvSource({
        "9007199254740993, 9007199254740993", "9007199254740993.0, 9007199254740992", "-0, 0", "-0.0, 0",
        "3e2, 300", "1e21, 1e+21", "0.0000010, 0.000001", "-100000000000000000000001, -100000000000000000000001"
    })
    void spellsNumbers(String written, String canonical) {
        assertThat(new String(CanonicalJson.of(Calls.json(written)), UTF_8)).isEqualTo(canonical);
    }

    @Test
    void hashesToolParamsAndContextOnly() {
        String canonical = "{\"context\":{\"cwd\":\"/\"},\"params\":{\"a\":1,\"b\":2},\"tool\":\"t\"}";
        Call call = Calls.body("{'agent':'x','reason':'r','tool':'t','params':{'b':2.0,'a':1},'context':{'cwd':'/'}}");

        assertThat(ParamsHash.plain(call))
                .isEqualTo("sha256:" + Hashing.sha256().hashString(canonical, UTF_8));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'agent':'a','tool':'t','params':{'a':1,'a':2}}       | Duplicate key
            {'agent':'a','tool':'t','params':{'a':'\\ud800'}}     | surrogate
            {'agent':'a','tool':'t','params':{'a':'\\udc00\\ud800'}} | surrogate
            {'agent':'a','tool':'t','params':{'\\udc00':1}}       | surrogate
            {'agent':'a','tool':'t','params':{'a':1e999}}         | too large
            {'agent':'a','tool':'t','params':{}} {}               | More follows
            {'agent':'a','tool':'t','params':[]}                  | "params" must be an object
            {'agent':'a','params':{}}                             | "tool" is required
            {'agent':' ','tool':'t','params':{}}                  | "agent" must not be empty
            {'agent':'a\\n','tool':'t','params':{}}               | control character
            {'agent':'a','tool':'t','params':{},'reason':1}       | "reason" must be a string
            []                                                    | must be a JSON object
            """)
    void refusesBadInputByItsCause(String body, String cause) {
        assertThatThrownBy(() -> Calls.body(body)).isInstanceOf(BadInput.class).hasMessageContaining(cause);
    }

    @Test
    void anErrorNeverRepeatsWhatWasSent() {
        assertThatThrownBy(() -> Calls.body("{'password':hunter2}")).hasMessageNotContaining("hunter2");
    }

    @Test
    void nestingIsLimitedToExactlyTheSetting() {
        assertThat(Calls.json("[".repeat(64) + "]".repeat(64))).isInstanceOf(Json.Arr.class);
        assertThatThrownBy(() -> Calls.json("[".repeat(65) + "]".repeat(65)))
                .hasMessageContaining("more than 64 levels");
    }
}
