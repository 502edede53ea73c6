package dev.nodgate.system.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nodgate.events.json.Wire;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;

/** What an operator does through the API. */
public record Operations(Http dashboard) {
    public Reply get(String path) {
        return dashboard.get("/api/v1" + path);
    }

    public Reply decide(String id, String verdict, String hash, String reason) {
        var decision = Map.of("verdict", verdict, "params_hash", hash, "reason", reason);
        return dashboard.post("/api/v1/approvals/" + id + "/decision", new String(Wire.bytes(decision), UTF_8));
    }

    public Reply decide(Reply asked, String verdict, String reason) {
        return decide(queued(asked.id()).id(), verdict, asked.text("params_hash"), reason);
    }

    /** In the body, ' stands for ". */
    public Reply send(String method, String path, String body) {
        return dashboard.send(method, "/api/v1" + path, body.replace('\'', '"'));
    }

    /** The one item of a list, once it is there. */
    public JsonNode only(String path) {
        return await().until(() -> get(path).json().path("items"), items -> items.size() == 1)
                .get(0);
    }

    public Reply queued(String id) {
        return await().until(() -> get("/approvals/" + id), reply -> reply.status() == 200);
    }

    /** Returns the action's id, once the agent has heard that it is approved. */
    public String approve(Agent agent, Reply asked) {
        assertThat(decide(asked, "approve", "Fine.").outcome()).isEqualTo("approved");
        assertThat(agent.waitFor(asked.id()).outcome()).isEqualTo("approved");
        return asked.id();
    }

    /** The one request that an agent has waiting, once it is there. */
    public JsonNode pendingOf(String agent) {
        return only("/approvals?status=pending&agent=" + agent);
    }

    /** Decides that request, and returns its id. */
    public String decidePendingOf(String agent, String verdict, String reason) {
        JsonNode request = pendingOf(agent);
        return decide(
                        request.get("id").asText(),
                        verdict,
                        request.get("params_hash").asText(),
                        reason)
                .id();
    }

    public String signInLink() {
        return send("POST", "/sign-in-links", "").text("url");
    }

    /** An action's entries in the audit log, oldest first, each as its type and outcome. */
    public List<String> trail(String id) {
        var trail = new ArrayList<String>();
        for (JsonNode entry : get("/audit?action_id=" + id).json().path("items")) {
            trail.add(
                    0,
                    entry.at("/leaf/type").asText() + " "
                            + entry.at("/leaf/outcome").asText());
        }
        return trail;
    }

    public void awaitTrail(String id, String... entries) {
        await().untilAsserted(() -> assertThat(trail(id)).containsExactlyInAnyOrder(entries));
    }

    public List<String> export() {
        return get("/audit/export").body().lines().toList();
    }

    /** Waits until the log holds a verdict for each id, and checks that it holds none twice. */
    public void awaitEachVerdictOnce(Collection<String> ids) {
        List<String> logged = await().until(
                        () -> export().stream()
                                .map(line -> Wire.read(line.getBytes(UTF_8), JsonNode.class)
                                        .get("leaf"))
                                .filter(leaf -> leaf.get("type").asText().equals("action.judged"))
                                .map(leaf -> leaf.get("action_id").asText())
                                .toList(),
                        found -> new HashSet<>(found).containsAll(ids));
        assertThat(new HashSet<>(logged)).hasSameSizeAs(logged);
    }
}
