package dev.nodgate.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A tool call to put before the gate. Immutable: each method returns a copy with one more field. */
public final class ToolCall {
    private static final String ACCEPTS_EDITS = "accepts_edits";

    private final String agent;
    private final Map<String, Object> fields;
    private final @Nullable String idempotencyKey;
    private final boolean edited;

    private ToolCall(String agent, Map<String, Object> fields, @Nullable String idempotencyKey, boolean edited) {
        this.agent = agent;
        this.fields = fields;
        this.idempotencyKey = idempotencyKey;
        this.edited = edited;
    }

    /**
     * A call whose parameters are strings, numbers, booleans, nulls, lists, maps and records. They are read again at
     * the claim, so changing them while waiting voids the approval.
     */
    public static ToolCall of(String agent, String tool, Map<String, ?> params) {
        return new ToolCall(agent, Map.of("agent", agent, "tool", tool, "params", params), null, false);
    }

    /** A call whose parameters are a JSON object's text, as a model writes them. Throws {@link IllegalArgumentException} if they are not. */
    public static ToolCall ofJson(String agent, String tool, String params) {
        return of(agent, tool, parse(params));
    }

    /** The parameters as JSON has them: maps, lists, strings, booleans, nulls and exact numbers. */
    public Map<String, Object> params() {
        return parse(paramsJson());
    }

    public String paramsJson() {
        return new String(Codec.write(requireNonNull(fields.get("params"))), UTF_8);
    }

    /** Whether an approver changed the parameters. */
    public boolean wasEdited() {
        return edited;
    }

    /** For {@link Gate#ask}: promises to run the call that {@link Action#claim} returns. */
    public ToolCall acceptingEdits() {
        return with(ACCEPTS_EDITS, true);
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
        return new ToolCall(agent, fields, key, edited);
    }

    boolean acceptsEdits() {
        return fields.containsKey(ACCEPTS_EDITS);
    }

    ToolCall asApprovedIn(Answer answer) {
        String params = answer.editedParams();
        return params == null || !acceptsEdits()
                ? this
                : new ToolCall(agent, with("params", parse(params)).fields, idempotencyKey, true);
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
        return new ToolCall(agent, copy, idempotencyKey, edited);
    }

    private static Map<String, Object> parse(String params) {
        try {
            return Codec.readObject(params.getBytes(UTF_8));
        } catch (IOException e) {
            throw new IllegalArgumentException("The parameters must be one JSON object, without duplicate keys", e);
        }
    }
}
