package dev.nodgate.client;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A tool call to put before the gate. Immutable: each method returns a copy with one more field. */
public final class ToolCall {
    private final String agent;
    private final Map<String, Object> fields;
    private final @Nullable String idempotencyKey;

    private ToolCall(String agent, Map<String, Object> fields, @Nullable String idempotencyKey) {
        this.agent = agent;
        this.fields = fields;
        this.idempotencyKey = idempotencyKey;
    }

    /**
     * A call whose parameters are strings, numbers, booleans, nulls, lists, maps and records. They are read again at the claim, so
     *     changing them while waiting voids the approval.
     */
    public static ToolCall of(String agent, String tool, Map<String, ?> params) {
        return new ToolCall(agent, Map.of("agent", agent, "tool", tool, "params", params), null);
    }

    /** The job that the call belongs to, such as a ticket. Budgets can count per run. */
    public ToolCall run(String run) {
        return with("run", run);
    }

    /** The id of the session that the call is made in. */
    public ToolCall session(String session) {
        return with("session", session);
    }

    public ToolCall reason(String reason) {
        return with("reason", reason);
    }

    public ToolCall evidence(String evidence) {
        return with("evidence", evidence);
    }

    public ToolCall target(String target) {
        return with("target", target);
    }

    public ToolCall preview(String preview) {
        return with("preview", preview);
    }

    public ToolCall rollback(String rollback) {
        return with("rollback", rollback);
    }

    /** Facts from the agent's harness, such as {@code cwd}. An approval is bound to them too. */
    public ToolCall context(Map<String, ?> context) {
        return with("context", context);
    }

    /** Makes a repeat of this call, as after a crash, rejoin the same action. */
    public ToolCall idempotencyKey(String key) {
        return new ToolCall(agent, fields, key);
    }

    String agent() {
        return agent;
    }

    Map<String, Object> body() {
        return fields;
    }

    @Nullable
    String key() {
        return idempotencyKey;
    }

    private ToolCall with(String field, Object value) {
        var copy = new HashMap<>(fields);
        copy.put(field, value);
        return new ToolCall(agent, copy, idempotencyKey);
    }
}
