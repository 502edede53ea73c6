package dev.nodgate.cli.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.cache.CacheBuilder;
import java.util.Map;
import java.util.concurrent.Executor;

/** Tells the gate what became of forwarded calls, without making the client wait for that. */
final class Outcomes {
    private static final int MAX_TASKS = 10_000;

    private final Parked parked;
    private final Executor reporter;
    private final Map<String, Hold> tasks = CacheBuilder.newBuilder()
            .maximumSize(MAX_TASKS)
            .<String, Hold>build()
            .asMap();

    Outcomes(Parked parked, Executor reporter) {
        this.parked = parked;
        this.reporter = reporter;
    }

    /** Returns what the client is to get. */
    byte[] conclude(Attempt attempt, Message response) {
        JsonNode result = response.result();
        String kind = result.path("resultType").asText();
        if (kind.equals("input_required")) {
            // The client will send the call again with this state, and it is still the one approved call.

            parked.add(
                    attempt.call.key().continuedWith(result.path("requestState").textValue()), attempt);
            return response.bytes();
        }
        JsonNode task = kind.equals("task") && result.has("taskId") ? result : result.path("task");
        if (task.has("taskId")) {
            tasks.put(task.path("taskId").asText(), attempt.hold);
            noteStatus(task);
            return response.bytes();
        }
        report(attempt.hold, succeeded(result));
        return attempt.hold
                .editNote()
                .map(note -> Replies.withNote(response, note))
                .orElse(response.bytes());
    }

    boolean awaitsTasks() {
        return !tasks.isEmpty();
    }

    /** A task's end is seen in a status, polled or pushed, or in its result. */
    void noteTask(Message message) {
        noteStatus(message.isResponse() ? message.result() : message.params());
        JsonNode related = message.result().path("_meta").path("io.modelcontextprotocol/related-task");
        if (message.result().has("content")) endTask(related, succeeded(message.result()));
    }

    private void noteStatus(JsonNode task) {
        switch (task.path("status").asText()) {
            case "completed" ->
                endTask(task, !task.path("result").path("isError").asBoolean());
            case "failed", "cancelled" -> endTask(task, false);
            default -> {}
        }
    }

    private void endTask(JsonNode task, boolean succeeded) {
        Hold hold = tasks.remove(task.path("taskId").asText());
        if (hold != null) report(hold, succeeded);
    }

    private static boolean succeeded(JsonNode result) {
        return result.isObject() && !result.path("isError").asBoolean();
    }

    private void report(Hold hold, boolean succeeded) {
        reporter.execute(() -> hold.report(succeeded));
    }
}
