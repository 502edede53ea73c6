package dev.nodgate.cli.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nodgate.events.json.Wire;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The messages that the proxy itself writes to a client. */
public final class Replies {
    public static final int PARSE_ERROR = -32700;
    public static final int INVALID_REQUEST = -32600;
    public static final int INTERNAL_ERROR = -32603;
    public static final int HEADER_MISMATCH = -32020;

    private Replies() {}

    public static byte[] error(@Nullable JsonNode id, int code, String text) {
        ObjectNode reply = envelope().set("id", id);
        reply.putObject("error").put("code", code).put("message", text);
        return Wire.bytes(reply);
    }

    /** A result and not a protocol error, which might never reach the model. */
    static byte[] notRun(Message call, String text) {
        // A client that asked for a task can read only a task or an error.
        if (call.params().has("task")) return error(call.id(), INVALID_REQUEST, text);
        ObjectNode reply = envelope().set("id", call.id());
        ObjectNode result = reply.putObject("result").put("isError", true);
        if (call.isSessionless()) result.put("resultType", "complete");
        result.putArray("content").add(textBlock(text));
        return Wire.bytes(reply);
    }

    static byte[] progress(JsonNode token, int step, String text) {
        ObjectNode note = envelope().put("method", "notifications/progress");
        note.putObject("params").put("progress", step).put("message", text).set("progressToken", token);
        return Wire.bytes(note);
    }

    /** Progress must rise, so a server's own goes on from where the proxy's stopped. */
    static byte[] progressAfter(int steps, Message progress) {
        JsonNode copy = progress.tree().deepCopy();
        for (String field : List.of("progress", "total")) {
            if (copy.path("params") instanceof ObjectNode params
                    && params.path(field).isNumber()) {
                params.put(field, params.path(field).doubleValue() + steps);
            }
        }
        return Wire.bytes(copy);
    }

    static byte[] withNote(Message response, String text) {
        JsonNode copy = response.tree().deepCopy();
        if (!(copy.path("result").path("content") instanceof ArrayNode content)) return response.bytes();
        content.add(textBlock(text));
        return Wire.bytes(copy);
    }

    private static ObjectNode textBlock(String text) {
        return Wire.mapper().createObjectNode().put("type", "text").put("text", text);
    }

    private static ObjectNode envelope() {
        return Wire.mapper().createObjectNode().put("jsonrpc", "2.0");
    }
}
