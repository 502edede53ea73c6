package dev.nodgate.policy;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nodgate.events.json.Json;
import dev.nodgate.policy.call.Body;
import dev.nodgate.policy.call.Call;
import dev.nodgate.policy.call.StrictJson;
import dev.nodgate.policy.file.PolicyFile;

/** Builds calls from JSON in which a single quote stands for a double one. */
public final class Calls {
    private Calls() {}

    public static Json json(String text) {
        return new StrictJson(StrictJson.DEFAULT_MAX_NESTING).parse(text.getBytes(UTF_8));
    }

    public static Call body(String body) {
        return new Body(json(body.replace('\'', '"'))).call();
    }

    public static Call to(String tool, String params) {
        return body("{'agent':'support-7','tool':'" + tool + "','params':" + params + "}");
    }

    public static PolicySet policies(String... sources) {
        PolicySet set = PolicySet.EMPTY;
        for (String source : sources) set = set.with(PolicyFile.parse(source), 1);
        return set;
    }
}
