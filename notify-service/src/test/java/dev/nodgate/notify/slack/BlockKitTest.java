package dev.nodgate.notify.slack;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nodgate.events.ActionEvent;
import dev.nodgate.events.CallContent;
import dev.nodgate.events.Ids;
import dev.nodgate.events.Status;
import dev.nodgate.events.Tier;
import dev.nodgate.events.json.Json;
import dev.nodgate.events.json.Wire;
import dev.nodgate.notify.subjects.Subject;
import java.net.URI;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class BlockKitTest {
    private static JsonNode message(String agentText) {
        var params = new LinkedHashMap<String, Json>();
        params.put("note", new Json.Str(agentText));
        params.put("amount_usd", new Json.Num("300"));
        var content = new CallContent(
                new Json.Obj(params),
                "sha256:00",
                null,
                null,
                null,
                null,
                agentText,
                null,
                agentText,
                null,
                null,
                null,
                null,
                null);
        var queued = new ActionEvent.Queued(
                Ids.next(),
                Instant.EPOCH,
                Ids.next(),
                agentText,
                agentText,
                Status.PENDING,
                Tier.APPROVE,
                "rule",
                List.of(),
                Instant.EPOCH,
                List.of(),
                null,
                content);
        return Wire.read(
                new BlockKit(URI.create("http://127.0.0.1:8080"))
                        .of(Subject.of(queued), true)
                        .json()
                        .getBytes(UTF_8),
                JsonNode.class);
    }

    @Provide
    Arbitrary<String> texts() {
        return Combinators.combine(
                        Arbitraries.of("<!channel>", "<http://x|y>", "&", "😀", "\u202E", "a"),
                        Arbitraries.integers().between(1, 4000))
                .as(String::repeat);
    }

    @Property(seed = "1", tries = 100)
    void agentTextIsEscapedPlainAndWithinLimits(@ForAll("texts") String text) {
        JsonNode blocks = message(text).get("blocks");

        assertThat(blocks.at("/0/text/text").asText()).hasSizeLessThanOrEqualTo(150);
        for (JsonNode field : blocks.at("/1/fields")) assertPlain(field, 2000);
        assertPlain(blocks.at("/2/text"), 3000);
        assertPlain(blocks.at("/3/text"), 3000);
    }

    private static void assertPlain(JsonNode object, int limit) {
        assertThat(object.get("type").asText()).isEqualTo("plain_text");
        assertThat(object.get("text").asText()).hasSizeBetween(1, limit).doesNotContain("<", ">", "\u202E");
    }

    @Test
    void offersApproveOnlyWhenTheParametersFitWhole() {
        assertThat(message("short").findValuesAsText("action_id"))
                .contains("approve_agent_action", "deny_agent_action");
        assertThat(message("short").at("/blocks/2/text/text").asText()).containsSubsequence("amount_usd", "note");
        assertThat(message("x".repeat(3000)).findValuesAsText("action_id"))
                .contains("deny_agent_action")
                .doesNotContain("approve_agent_action");
    }
}
