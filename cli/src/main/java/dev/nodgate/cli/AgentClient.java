package dev.nodgate.cli;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.google.common.collect.Lists;
import dev.nodgate.events.ActionEvent;
import dev.nodgate.events.Brief;
import dev.nodgate.events.Status;
import dev.nodgate.events.json.Json;
import dev.nodgate.events.json.Wire;
import dev.nodgate.policy.condition.CallEffects;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The agent API's calls that the Java client does not make one by one. */
public final class AgentClient {
    private static final int WAIT_SECONDS = 15;

    public record Plan(
            UUID id,
            Status status,
            Instant expiresAt,
            @Nullable String decidedBy,
            @Nullable String decisionReason,
            @Nullable UUID manifestId,
            String message) {}

    public record Action(UUID id, Status status, boolean proceed, String paramsHash) {
        /** Its status, with a remark if {@code proceed} does not go with that. */
        public String word() {
            boolean shouldProceed = status == Status.ALLOWED || status == Status.CLAIMED;
            return status.word() + (proceed == shouldProceed ? "" : " with proceed " + proceed);
        }
    }

    private record Asking(String agent, String tool, Json.Obj params) {}

    public record Stray(String path, String rule) {}

    private record Submission(String agent, @JsonUnwrapped Brief brief) {}

    private record Opening(String agent, String kind, String worktree, List<String> scopes) {}

    private record Opened(UUID id) {}

    private record Changes(String agent, String worktree, List<String> paths) {}

    private record Checked(List<Stray> outOfBounds) {}

    private record Violation(
            String agent,
            String tool,
            String target,
            String rule,
            ActionEvent.Enforcement outcome,
            @Nullable String savedAs) {}

    private final JsonHttp http;
    private final String agent;

    public AgentClient(Endpoint gate, String agent) {
        http = new JsonHttp(gate, "the gate", "Check NODGATE_TOKEN.");
        this.agent = agent;
    }

    public Action ask(String tool, Json.Obj params) {
        return post("/actions", new Asking(agent, tool, params), Action.class);
    }

    public Action awaitAction(UUID id) {
        return Wire.read(http.send("GET", "/v1/actions/" + id + "?wait=" + WAIT_SECONDS, null), Action.class);
    }

    public Action claim(UUID id, String tool, Json.Obj params) {
        return post("/actions/" + id + "/claim", new Asking(agent, tool, params), Action.class);
    }

    public void withdraw(UUID id) {
        http.send("DELETE", "/v1/actions/" + id, null);
    }

    public Plan submit(Brief brief) {
        return post("/plans", new Submission(agent, brief), Plan.class);
    }

    public Plan awaitPlan(UUID id) {
        return Wire.read(http.send("GET", "/v1/plans/" + id + "?wait=" + WAIT_SECONDS, null), Plan.class);
    }

    public UUID openSession(String kind, Path worktree, List<String> scopes) {
        return post("/sessions", new Opening(agent, kind, worktree.toString(), scopes), Opened.class)
                .id();
    }

    public void heartbeat(UUID session) {
        http.send("POST", "/v1/sessions/" + session + "/heartbeat", new byte[0]);
    }

    public void closeSession(UUID session) {
        http.send("DELETE", "/v1/sessions/" + session, null);
    }

    public List<Stray> outOfBounds(Path worktree, List<String> paths) {
        return Lists.partition(paths, 200).stream()
                .flatMap(
                        some -> post("/write-checks", new Changes(agent, worktree.toString(), some), Checked.class)
                                .outOfBounds()
                                .stream())
                .toList();
    }

    public void reportReverted(Stray stray, @Nullable Path savedAs) {
        post(
                "/violations",
                new Violation(
                        agent,
                        CallEffects.FILE_WRITE,
                        stray.path(),
                        stray.rule(),
                        ActionEvent.Enforcement.REVERTED,
                        Objects.toString(savedAs, null)),
                Opened.class);
    }

    private <T> T post(String path, Object body, Class<T> answer) {
        return Wire.read(http.send("POST", "/v1" + path, Wire.bytes(body)), answer);
    }
}
