package dev.nodgate.policy;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.nodgate.events.Quorum;
import dev.nodgate.events.Ruling;
import dev.nodgate.events.Tier;
import dev.nodgate.policy.call.Call;
import dev.nodgate.policy.walls.Walls;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClassificationTest {
    private static Classification under(String condition, String params) {
        String policy = """
                name: p
                vars: {limit: 100, countries: [NO, SE]}
                tools:
                  t: {tier: auto, rules: [{name: r, tier: block, when: "%s"}]}
                """.formatted(condition);
        return Calls.policies(policy).classify(Calls.to("t", params));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            params.n >= vars.limit            | {'n':99.5}       | false
            params.n >= vars.limit            | {'n':100.0}      | true
            params.n > 99.5                   | {'n':100}        | true
            params.n > 5                      | {'n':99999999999999999999999} | true
            params.n < 0                      | {'n':-0.0}       | false
            params.n == 300                   | {'n':300.0}      | true
            params.n == 9007199254740993      | {'n':9007199254740992} | false
            params.n in [1, 2]                | {'n':2.0}        | true
            params.n == 300                   | {'n':null}       | false
            params.n != null                  | {'n':'x'}        | true
            params.n == null                  | {'n':null}       | true
            params.c in vars.countries        | {'c':'NO'}       | true
            'force' in params                 | {'n':1}          | false
            has(params.n) && params.n > 1     | {}               | false
            has(context.branch)               | {}               | false
            params.s.lowerAscii().startsWith('a') | {'s':'ABC'}  | true
            agent == 'support-7' && tool == 't' | {}             | true
            params.n >= vars.limit            | {}               | unevaluable
            params.n >= vars.limit            | {'n':'3'}        | unevaluable
            params.n >= vars.limit            | {'n':null}       | unevaluable
            params.n == 300                   | {'n':'300'}      | unevaluable
            params.n != 300                   | {'n':'300'}      | unevaluable
            !(params.n == 300)                | {'n':true}       | unevaluable
            params.n in [300]                 | {'n':'300'}      | unevaluable
            'prod' in params.l                | {'l':[['prod']]} | unevaluable
            params.l == [300]                 | {'l':['300']}    | unevaluable
            params.n in {'a': 1}              | {'n':1}          | unevaluable
            params.l.exists(x, x == 1)        | {'l':['1']}      | unevaluable
            params.n != params.m              | {'n':12345678901234567890,'m':12345678901234567891} | unevaluable
            params.flag                       | {'flag':'no'}    | unevaluable
            """)
    void conditionsFailClosed(String condition, String params, String expected) {
        Classification result = under(condition, params);

        assertThat(result.tier()).isEqualTo(expected.equals("false") ? Tier.AUTO : Tier.BLOCK);
        assertThat(result.unevaluated()).hasSize(expected.equals("unevaluable") ? 1 : 0);
    }

    @Test
    void theCauseNeverQuotesAValue() {
        assertThat(under("int(params.pin) > 1", "{'pin':'hunter2'}").unevaluated())
                .singleElement()
                .asString()
                .doesNotContain("hunter2");
    }

    @Test
    void aCostlyConditionIsCutShort() {
        String list = "{'l':[" + "1,".repeat(5000) + "1]}";

        assertThat(under("params.l.all(a, params.l.all(b, a == b)) == false", list)
                        .unevaluated())
                .hasSize(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'items':[{'usd':0.1},{'usd':0.2}]}            | BUDGETED
            {'items':{'usd':0.30000000000000000001}}       | APPROVE
            {'items':[{'usd':5},{'usd':-5}]}               | APPROVE
            {'items':{'usd':[]}}                           | APPROVE
            {'items':{'usd':[0.1]}}                        | APPROVE
            {'items':[]}                                   | APPROVE
            {'items':[{'usd':'0.1'}]}                      | APPROVE
            {'items':[{'usd':0.1},{}]}                     | APPROVE
            {'items':[{'usd':1e-999999999}]}               | APPROVE
            {}                                             | APPROVE
            """)
    void sumsAreExactAndBadAmountsAsk(String params, Tier tier) {
        var policies = Calls.policies(
                "{name: p, tools: {t: {tier: budgeted, budget: {sum: params.items.usd, limit: 0.3, per: run}}}}");

        assertThat(policies.classify(Calls.to("t", params)).tier()).isEqualTo(tier);
    }

    @Test
    void theShortestExpiryTheLongestDelayAndEveryQuorumApply() {
        Classification result = Calls.policies(
                        "{name: a, expiry: 20m, tools: {t: {tier: approve, delay: 2s, approvers: {group: x}}}}",
                        "{name: b, expiry: 1h, tools: {'*': {tier: approve, delay: 1s, approvers: {group: x, count: 2}}}}",
                        "{name: c, expiry: 1m, agents: [other]}")
                .classify(Calls.to("t", "{}"));

        assertThat(result.expiry()).hasMinutes(20);
        assertThat(result.delay()).hasSeconds(2);
        assertThat(result.demand().approvers()).containsExactly(new Quorum("x", 2));
        assertThat(result.ruling().policies()).containsExactly("a@1", "b@1");
        assertThat(PolicySet.EMPTY.classify(Calls.to("t", "{}")).expiry()).hasMinutes(10);
    }

    @Test
    void aMissingRequiredFieldBlocksAnAskButNotAClaim() {
        var policies = Calls.policies("{name: p, tools: {t: {tier: approve, require: [reason, rollback]}}}");
        Call call = Calls.body("{'agent':'a','tool':'t','params':{},'reason':'because','rollback':' '}");

        assertThat(policies.classify(call).tier()).isEqualTo(Tier.BLOCK);
        assertThat(policies.classify(call).advice()).contains("rollback").doesNotContain("reason");
        assertThat(new Rulebook(1, policies, Walls.initial(List.of()))
                        .classifyClaim(call, Instant.EPOCH)
                        .tier())
                .isEqualTo(Tier.APPROVE);
    }

    record Draft(String agents, boolean shadow, Tier fallback, Map<String, Tier> tools) {
        String source(int number) {
            String entries = tools.entrySet().stream()
                    .map(entry -> "'" + entry.getKey() + "': " + entry.getValue())
                    .collect(joining(", "));
            return "{name: p%d, agents: ['%s'], mode: %s, default: %s, tools: {%s}}"
                    .formatted(number, agents, shadow ? "shadow" : "enforce", fallback, entries);
        }
    }

    @Provide
    Arbitrary<List<Draft>> drafts() {
        Arbitrary<Tier> tiers = Arbitraries.of(Tier.AUTO, Tier.APPROVE, Tier.BLOCK);
        Arbitrary<String> patterns =
                Arbitraries.strings().withChars("ab*").ofMinLength(1).ofMaxLength(4);
        return Combinators.combine(
                        Arbitraries.of("*", "support-*", "billing-*"),
                        Arbitraries.of(false, false, true),
                        tiers,
                        Arbitraries.maps(patterns, tiers).ofMaxSize(3))
                .as(Draft::new)
                .list()
                .ofMaxSize(4);
    }

    @Provide
    Arbitrary<String> tools() {
        return Arbitraries.strings().withChars("ab").ofMinLength(1).ofMaxLength(4);
    }

    @Property(seed = "1", tries = 500)
    void agreesWithAPlainReadingOfTheRulesInAnyOrder(
            @ForAll("drafts") List<Draft> drafts, @ForAll("tools") String tool) {
        List<Draft> counted = drafts.stream()
                .filter(draft -> !draft.shadow() && !draft.agents().startsWith("billing"))
                .toList();
        Tier expected = counted.stream()
                .flatMap(draft -> draft.tools().entrySet().stream())
                .filter(entry -> tool.matches(entry.getKey().replace("*", ".*")))
                .map(Map.Entry::getValue)
                .max(Comparator.naturalOrder())
                .or(() -> counted.stream().map(Draft::fallback).max(Comparator.naturalOrder()))
                .orElse(Tier.APPROVE);

        Ruling forwards = classify(drafts, tool);

        assertThat(forwards.tier()).isEqualTo(expected);
        assertThat(classify(Lists.reverse(drafts), tool).rule()).isEqualTo(forwards.rule());
    }

    private static Ruling classify(List<Draft> drafts, String tool) {
        String[] sources = IntStream.range(0, drafts.size())
                .mapToObj(i -> drafts.get(i).source(i))
                .toArray(String[]::new);
        return Calls.policies(sources).classify(Calls.to(tool, "{}")).ruling();
    }
}
