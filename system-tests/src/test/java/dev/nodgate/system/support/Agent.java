package dev.nodgate.system.support;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;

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

    public Reply withdraw(String id) {
        return gate.send("DELETE", "/v1/actions/" + id, "");
    }
}
