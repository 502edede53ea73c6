package dev.nodgate.cli.mcp;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.google.common.base.Utf8;
import com.google.common.primitives.Bytes;
import java.io.IOException;
import java.util.Optional;

/** One JSON-RPC message. Its bytes are what is passed on; the tree is only for looking. */
public record Message(byte[] bytes, JsonNode tree) {
    public static final int MAX_BYTES = 64 << 20;

    public static final String PROTOCOL_VERSION = "io.modelcontextprotocol/protocolVersion";

    private static final ObjectMapper READER = JsonMapper.builder(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxStringLength(MAX_BYTES)
                            .build())
                    .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                    .build())
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS, DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .build();

    /** A client's message that is not passed on. The text never repeats a value. */
    public static final class Unreadable extends Exception {
        private final int code;

        public Unreadable(int code, String cause) {
            super(cause);
            this.code = code;
        }

        public byte[] reply() {
            return Replies.error(null, code, "Nodgate did not pass this message on: " + getMessage() + ".");
        }
    }

    /** Refuses whatever a server could read as a tool call when this class does not. */
    public static Message fromClient(byte[] bytes) throws Unreadable {
        if (!Utf8.isWellFormed(bytes) || Bytes.contains(bytes, (byte) 0))
            throw new Unreadable(Replies.PARSE_ERROR, "it is not UTF-8 text");
        Message message = read(bytes)
                .orElseThrow(
                        () -> new Unreadable(Replies.PARSE_ERROR, "it is not one JSON value without duplicate keys"));
        JsonNode tree = message.tree();
        if (!tree.isObject()) throw new Unreadable(Replies.INVALID_REQUEST, "it must be one JSON object, and no batch");
        requireExactCase(tree, "id", "method", "params");
        if (tree.has("method") && !tree.path("method").isTextual())
            throw new Unreadable(Replies.INVALID_REQUEST, "\"method\" must be a string");
        if (message.isToolCall()) {
            requireExactCase(message.params(), "name", "arguments", "requestState");
            if (!message.id().isTextual() && !message.id().isNumber())
                throw new Unreadable(Replies.INVALID_REQUEST, "a tool call needs an id");
        }
        return message;
    }

    public static Optional<Message> read(byte[] bytes) {
        try {
            return Optional.of(new Message(bytes, READER.readTree(bytes)));
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    /** Go's JSON reader, for one, takes "Method" for "method". */
    private static void requireExactCase(JsonNode object, String... keys) throws Unreadable {
        for (var member : object.properties()) {
            for (String key : keys) {
                if (key.equalsIgnoreCase(member.getKey()) && !key.equals(member.getKey())) {
                    throw new Unreadable(Replies.INVALID_REQUEST, "\"" + key + "\" must be written in just that case");
                }
            }
        }
    }

    public JsonNode id() {
        return tree.path("id");
    }

    /** Empty for a response. */
    public String method() {
        return tree.path("method").asText();
    }

    public JsonNode params() {
        return tree.path("params");
    }

    public JsonNode result() {
        return tree.path("result");
    }

    public boolean isResponse() {
        return tree.has("result") || tree.has("error");
    }

    public boolean isRequest() {
        return tree.has("id") && tree.has("method");
    }

    public boolean isToolCall() {
        return method().strip().equalsIgnoreCase("tools/call");
    }

    /** Whether it is of the protocol generation that began with 2026-07-28. */
    public boolean isSessionless() {
        return params().path("_meta").has(PROTOCOL_VERSION);
    }

    JsonNode progressToken() {
        return params().path("_meta").path("progressToken");
    }

    /** For a tool call. */
    public String toolName() {
        return params().path("name").asText();
    }

    /** Prints no values, which may be secrets. */
    @Override
    public String toString() {
        return "Message[" + method() + "]";
    }
}
