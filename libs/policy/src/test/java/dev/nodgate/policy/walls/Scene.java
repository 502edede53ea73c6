package dev.nodgate.policy.walls;

import dev.nodgate.events.json.Wire;
import dev.nodgate.policy.Calls;
import dev.nodgate.policy.Classification;
import dev.nodgate.policy.Rulebook;
import dev.nodgate.policy.call.Body;
import dev.nodgate.policy.call.StrictJson;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/** An agent in /srv/repo, under a policy that allows everything. */
record Scene(Rulebook rulebook, String branch, String cwd) {
    static final Instant NOW = Instant.parse("2030-01-01T09:00:00Z");
    static final Scene USUAL = new Scene(
            new Rulebook(1, Calls.policies("{name: all, default: auto}"), Walls.initial(List.of("/var/lib/ng"))),
            "fix",
            "/srv/repo");

    Scene with(UnaryOperator<Walls> change) {
        return new Scene(new Rulebook(1, rulebook.policies(), change.apply(rulebook.walls())), branch, cwd);
    }

    Scene at(String newBranch, String newCwd) {
        return new Scene(rulebook, newBranch, newCwd);
    }

    Classification classify(String tool, Map<String, ?> params, Map<String, String> context) {
        var body = Map.of("agent", "coder", "tool", tool, "params", params, "context", context);
        return rulebook.classify(new Body(StrictJson.STANDARD.parse(Wire.bytes(body))).call(), NOW);
    }

    Classification classify(String tool, Map<String, ?> params) {
        return classify(
                tool, params, Map.of("worktree", "/srv/repo", "cwd", cwd, "branch", branch, "home", "/home/dev"));
    }

    String shell(String command) {
        return verdict(classify("shell", Map.of("command", command)));
    }

    String write(String path) {
        return verdict(classify("file.write", Map.of("path", path)));
    }

    static String verdict(Classification classification) {
        return switch (classification.tier()) {
            case AUTO, BUDGETED -> "allow";
            case APPROVE -> "ask";
            case BLOCK -> "block";
        };
    }
}
