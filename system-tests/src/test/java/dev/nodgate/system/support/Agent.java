package dev.nodgate.system.support;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nodgate.events.Brief;
import dev.nodgate.events.json.Wire;
import java.util.Arrays;
import java.util.List;

/** An agent with a name of its own, so that tests share no budgets or queues. In JSON here, ' stands for ". */
public record Agent(String name, Http gate) {
    public Agent via(Http replica) {
        return new Agent(name, replica);
    }

    public Agent withKey(String key) {
        return via(gate.with("Idempotency-Key", key));
    }

    /** Each of {@code more} is a further field, as {@code 'name':value}. */
    public String body(String tool, String params, String... more) {
        String fields = Arrays.stream(more).map(field -> "," + field).collect(joining());
        return ("{'agent':'" + name + "','tool':'" + tool + "','params':" + params + fields + "}").replace('\'', '"');
    }

    public Reply ask(String tool, String params, String... more) {
        return gate.post("/v1/actions", body(tool, params, more));
    }

    public Reply askForRefund() {
        return ask("refund", "{'amount_usd':300}");
    }

    public Reply claim(String id, String tool, String params, String... more) {
        return gate.post("/v1/actions/" + id + "/claim", body(tool, params, more));
    }

    public Reply claimRefund(String id) {
        return claim(id, "refund", "{'amount_usd':300}");
    }

    public Reply waitFor(String id) {
        return gate.get("/v1/actions/" + id + "?wait=60");
    }

    public Reply write(String path) {
        return ask("file.write", "{'path':'" + path + "'}", "'context':{'worktree':'/srv/repo'}");
    }

    public Reply plan(String title, String... paths) {
        var brief = new Brief(
                "/srv/repo",
                title,
                List.of(paths),
                "Retries.",
                "Payloads.",
                "Repeats.",
                "Tests.",
                "Small.",
                "A new table.");
        ObjectNode body = Wire.mapper().valueToTree(brief);
        return gate.post("/v1/plans", body.put("agent", name).toString());
    }

    public Reply withdraw(String id) {
        return gate.send("DELETE", "/v1/actions/" + id, "");
    }
}
