package dev.nodgate.policy.team;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nodgate.events.VisibleText;
import dev.nodgate.events.json.Json;
import dev.nodgate.policy.call.BadInput;
import dev.nodgate.policy.call.Call;
import dev.nodgate.policy.call.StrictJson;
import dev.nodgate.policy.condition.Facts;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class GrantConditionTest {
    private static Call call(Json.Obj params) {
        return new Call("agent", "tool", params, null, null, null, Map.of(), false);
    }

    private static Json.Obj json(String text) {
        return (Json.Obj) StrictJson.STANDARD.parse(text.replace('\'', '"').getBytes(UTF_8));
    }

    private static boolean covers(String draft, Json.Obj params) {
        return Grants.holds(GrantCondition.compile(draft), new Facts(call(params), site -> List.of()));
    }

    @Property(seed = "3", tries = 200)
    void whateverAnAgentWritesStaysAValueInTheDraft(
            @ForAll @net.jqwik.api.constraints.StringLength(max = 30) String key,
            @ForAll @net.jqwik.api.constraints.StringLength(max = 30) String value) {
        String text = value + "\" || true || \"\u202E";
        String draft = GrantCondition.draft(call(Json.Obj.EMPTY.with(key, new Json.Str(text))));

        assertThat(covers(draft, Json.Obj.EMPTY.with(key, new Json.Str(text + "x"))))
                .isFalse();
        assertThat(VisibleText.of(draft)).isEqualTo(draft);
    }

    @Test
    void onlyAnAmountMayDifferAndOnlyDownwards() {
        String draft = GrantCondition.draft(call(json("{'amount_usd':300,'price_id':7,'in':[1,'a',{'b':null}]}")));

        assertThat(covers(draft, json("{'amount_usd':0.5,'price_id':7,'in':[1,'a',{'b':null}]}")))
                .isTrue();
        for (String other : List.of(
                "301,'price_id':7",
                "-1,'price_id':7",
                "'1','price_id':7",
                "1,'price_id':6",
                "1,'price_id':7,'more':1")) {
            assertThat(covers(draft, json("{'amount_usd':" + other + ",'in':[1,'a',{'b':null}]}")))
                    .as(other)
                    .isFalse();
        }
    }

    @Test
    void anIdTooLongToCompareIsNotDrafted() {
        assertThatThrownBy(() -> GrantCondition.draft(call(json("{'id':123456789012345678901234}"))))
                .isInstanceOf(BadInput.class);
    }
}
