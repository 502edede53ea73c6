package dev.nodgate.policy.file;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nodgate.events.Tier;
import dev.nodgate.events.json.Json;
import dev.nodgate.policy.Calls;
import dev.nodgate.policy.Policy;
import dev.nodgate.policy.PolicySet;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PolicyFileTest {
    private static final Path EXAMPLES = Path.of(System.getProperty("nodgate.home"), "examples/policies");

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            defualt: block                                              | unknown key "defualt"
            name: again                                                 | "name" is given twice
            expiry: 30s                                                 | under 1m
            default:\u00A0block                                         | no-break space
            expiry: 10                                                  | with a unit
            drill: true                                                 | needs "agents"
            agents: []                                                  | lists nobody
            default: budgeted                                           | cannot be budgeted
            vars: {limit: 1_000}                                        | number or text
            tools: {t: allow}                                           | auto, budgeted, approve, block
            tools: {t: budgeted}                                        | needs a "budget"
            tools: {t: auto, t: block}                                  | given twice
            tools: {t: {tier: auto, rule: []}}                          | unknown key "rule"
            tools: {t: {tier: auto, redact: [card]}}                    | such as params.card
            tools: {t: {tier: auto, require: [reasn]}}                  | cannot be "reasn"
            tools: {t: {tier: auto, budget: {calls: 1, per: run}}}      | would never apply
            tools: {t: {tier: budgeted, budget: {sum: params.n, per: run}}} | needs "limit"
            tools: {t: {tier: auto, rules: [{name: r, tier: block, when: "params.n >"}]}}         | not a valid expression
            tools: {t: {tier: auto, rules: [{name: r, tier: block, when: "parms.n > 1"}]}}        | parms
            tools: {t: {tier: auto, rules: [{name: r, tier: block, when: "params.n > vars.x"}]}}  | vars has no "x"
            tools: {t: {tier: auto, rules: [{name: r, tier: block, when: "1 + 1"}]}}              | true or false
            tools: {t: {tier: auto, rules: [{name: r, tier: block, when: "tool.matches('(')"}]}}  | not a valid expression
            tools: {t: {tier: auto, approvers: {group: g}}}             | never be asked
            tools: {t: auto]                                            | expected
            """)
    void refusesAFaultWithItsLineAndCause(String thirdLine, String cause) {
        assertThatThrownBy(() -> PolicyFile.parse("name: p\n\n" + thirdLine + "\n"))
                .isInstanceOf(PolicyError.class)
                .hasMessageStartingWith("line 3: ")
                .hasMessageContaining(cause);
    }

    @ParameterizedTest
    @ValueSource(strings = {"starter.yaml", "customer-support.yaml"})
    void theExamplesPassTheirOwnTestsHoweverTheyAreSaved(String name) throws IOException {
        String clean = Files.readString(EXAMPLES.resolve(name));
        List<byte[]> savings = List.of(
                clean.getBytes(UTF_8),
                ("\uFEFF" + clean.replace("\n", "\r\n\r\n")).getBytes(UTF_8),
                clean.getBytes(StandardCharsets.UTF_16),
                clean.replace("tier: approve", "Tier: APPROVE").getBytes(UTF_8));

        for (byte[] saved : savings) {
            Policy policy = PolicyFile.parse(PolicyFile.decode(saved));
            assertThat(policy.tests()).hasSizeGreaterThan(4);
            assertThat(policy.failingTests()).isEmpty();
        }
    }

    @Test
    void readsJsonIndentedWithTabs() {
        Policy policy = PolicyFile.parse("{\n\t\"name\":\"p\",\n\t\"tools\":\t{\n\t\t\"a\\/b\": \"block\"\n\t}\n}\n");

        assertThat(PolicySet.classifyAlone(policy, Calls.to("a/b", "{}"), List.of())
                        .tier())
                .isEqualTo(Tier.BLOCK);
    }

    @Test
    void aMappingsOwnKeysWinOverMergedOnes() {
        Policy policy = PolicyFile.parse("{name: p, tools: {a: &a {tier: auto, delay: 2s}, b: {<<: *a, tier: block}}}");

        assertThat(policy.namedTools().get("b").effect().tier()).isEqualTo(Tier.BLOCK);
        assertThat(policy.namedTools().get("b").delay()).hasSeconds(2);
    }

    @Test
    void changingAVarKeepsTheRestOfTheFile() {
        String source = "# 😀\nname: p\nvars:\n  a: 1 # why\n  b: [x]\n";

        assertThat(PolicyFile.withVar(source, "a", new Json.Num("2.5"))).contains(source.replace("a: 1", "a: 2.5"));
        assertThat(PolicyFile.withVar(source, "b", new Json.Str("y\n"))).contains(source.replace("[x]", "\"y\\n\""));
        assertThat(PolicyFile.withVar(source, "c", new Json.Null())).isEmpty();
    }

    @Test
    void aFailingTestNamesItsLine() {
        Policy policy = PolicyFile.parse("name: p\ntests:\n  - {tool: t, expect: auto}");

        assertThat(policy.failingTests()).containsExactly("line 3: t is approve by default, not auto");
    }

    @Test
    void refusesAliasesThatUnfoldWithoutEnd() {
        var bomb = new StringBuilder("name: p\nvars:\n  a0: &a0 [x, x]\n");
        for (int i = 1; i < 40; i++) bomb.append("  a%d: &a%d [*a%d, *a%d]\n".formatted(i, i, i - 1, i - 1));

        assertThatThrownBy(() -> PolicyFile.parse(bomb.toString())).hasMessageContaining("aliases");
        assertThatThrownBy(() -> PolicyFile.parse("name: p\nvars: &v {a: *v}")).isInstanceOf(PolicyError.class);
        assertThatThrownBy(() -> PolicyFile.parse("name: p\nvars: &v {<<: *v}")).isInstanceOf(PolicyError.class);
    }
}
