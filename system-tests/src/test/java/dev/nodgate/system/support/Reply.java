package dev.nodgate.system.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nodgate.events.json.Wire;
import java.net.http.HttpHeaders;

/** An HTTP answer. */
public record Reply(int status, HttpHeaders headers, String body) {
    public JsonNode json() {
        return Wire.read(body.getBytes(UTF_8), JsonNode.class);
    }

    public String text(String field) {
        return json().path(field).asText();
    }

    public String id() {
        assertThat(status).as(body).isEqualTo(200);
        return text("id");
    }

    /** The action's status, or for an error its HTTP status and code; with a "!" if it says to proceed. */
    public String outcome() {
        String outcome = status == 200 ? text("status") : status + " " + text("code");
        return json().path("proceed").asBoolean() ? outcome + "!" : outcome;
    }
}
