package dev.nodgate.system.notifications;

import static org.awaitility.Awaitility.await;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import org.java_websocket.WebSocket;
import org.java_websocket.handshake.ClientHandshake;
import org.java_websocket.server.WebSocketServer;

/** Slack's end of Socket Mode. */
final class SocketStandIn extends WebSocketServer {
    private final List<String> heard = new CopyOnWriteArrayList<>();

    SocketStandIn() {
        super(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 1);
    }

    /** Returns once the envelope is acknowledged. */
    void deliver(String payload) {
        String id = UUID.randomUUID().toString();
        await().until(() -> !getConnections().isEmpty());
        broadcast("{\"type\":\"interactive\",\"envelope_id\":\"" + id + "\",\"payload\":" + payload + "}");
        await().until(() -> heard.stream().anyMatch(text -> text.contains(id)));
    }

    @Override
    public void onOpen(WebSocket client, ClientHandshake handshake) {
        client.send("{\"type\":\"hello\"}");
    }

    @Override
    public void onMessage(WebSocket client, String text) {
        heard.add(text);
    }

    @Override
    public void onClose(WebSocket client, int code, String reason, boolean remote) {}

    @Override
    public void onError(WebSocket client, Exception error) {}

    @Override
    public void onStart() {}
}
