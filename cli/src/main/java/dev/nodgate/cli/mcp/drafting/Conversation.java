package dev.nodgate.cli.mcp.drafting;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nodgate.cli.Failure;
import dev.nodgate.cli.mcp.Message;
import dev.nodgate.cli.mcp.transport.ServerProcess;
import dev.nodgate.cli.mcp.transport.Upstream;
import dev.nodgate.cli.stack.Poll;
import dev.nodgate.events.json.Wire;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/** A short exchange with an MCP server, as its client. */
public abstract class Conversation implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    private final BlockingQueue<Message> responses = new LinkedBlockingQueue<>();
    private int lastId;

    public static Conversation with(List<String> command) {
        return new Conversation() {
            private final ServerProcess server = new ServerProcess(command, this::receive);

            @Override
            void send(ObjectNode message, String version) {
                server.send(Wire.bytes(message));
            }

            @Override
            boolean isOver() {
                return server.onExit().isDone();
            }

            @Override
            public void close() {
                server.close();
            }
        };
    }

    public static Conversation with(Upstream upstream) {
        return new HttpConversation(upstream);
    }

    /** The version is empty before one has been agreed. */
    abstract void send(ObjectNode message, String version);

    /** Whether no more can come for the last request. */
    abstract boolean isOver();

    @Override
    public abstract void close();

    void receive(byte[] bytes) {
        Message.read(bytes).filter(Message::isResponse).ifPresent(responses::add);
    }

    Message request(String method, ObjectNode params, String version) {
        responses.clear();
        send(envelope(method).put("id", ++lastId).set("params", params), version);
        Poll.until(() -> !responses.isEmpty() || isOver(), PATIENCE);
        Message response = responses.poll();
        if (response == null) throw new Failure("the server did not answer " + method);
        return response;
    }

    void announce(String method, String version) {
        send(envelope(method), version);
    }

    private static ObjectNode envelope(String method) {
        return Wire.mapper().createObjectNode().put("jsonrpc", "2.0").put("method", method);
    }
}
