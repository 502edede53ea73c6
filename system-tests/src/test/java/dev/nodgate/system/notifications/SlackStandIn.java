package dev.nodgate.system.notifications;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Splitter;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.nodgate.events.json.Wire;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;

/** Slack's Web API and an incoming webhook, on loopback, with the limits and errors that Slack documents. */
final class SlackStandIn implements AutoCloseable {
    static final String BOT_TOKEN = "xoxb-1-bot-secret";
    static final String APP_TOKEN = "xapp-1-app-secret";
    static final String HOOK_PATH = "/services/T1/B1/hook-secret";
    static final String TROUBLED = "#payments";
    static final String THROTTLED = "ratelimited";
    private static final Map<String, Integer> TEXT_LIMITS = Map.of("header", 150, "section", 3000);

    record Call(String method, String ts, JsonNode message) {
        boolean mentions(String text) {
            return message.toString().contains(text);
        }
    }

    final List<Call> accepted = new CopyOnWriteArrayList<>();
    /** The limits that were broken. */
    final List<String> breaches = new CopyOnWriteArrayList<>();
    /** The errors that the next posts to {@link #TROUBLED} get. */
    final Queue<String> scripted = new ConcurrentLinkedQueue<>();

    final SocketStandIn socket = new SocketStandIn();
    private final Map<String, Long> quietUntil = new ConcurrentHashMap<>();
    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

    SlackStandIn() throws IOException {
        server.createContext("/api/", this::webApi);
        server.createContext(HOOK_PATH, exchange -> {
            String error = take("hook", Wire.read(exchange.getRequestBody().readAllBytes(), JsonNode.class));
            answer(exchange, error.isEmpty() ? 200 : 400, error.isEmpty() ? "ok" : error);
        });
        server.start();
        socket.start();
    }

    String url(String path) {
        return "http://127.0.0.1:" + server.getAddress().getPort() + path;
    }

    private void webApi(HttpExchange exchange) throws IOException {
        String method = exchange.getRequestURI().getPath().substring("/api/".length());
        boolean opens = method.equals("apps.connections.open");
        ObjectNode message = form(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
        boolean known = ("Bearer " + (opens ? APP_TOKEN : BOT_TOKEN))
                .equals(exchange.getRequestHeaders().getFirst("Authorization"));
        String error = !known ? "invalid_auth" : opens ? "" : take(method, message);
        ObjectNode reply = Wire.mapper().createObjectNode().put("ok", error.isEmpty());
        if (!error.isEmpty()) reply.put("error", error);
        else if (opens) reply.put("url", "ws://127.0.0.1:" + socket.getPort() + "/link");
        else reply.put("channel", "C1").put("ts", accepted.size() + ".0");
        answer(exchange, 200, reply.toString());
    }

    /** Gives the error, if there is one. */
    private String take(String method, JsonNode message) {
        if (method.equals("chat.postMessage") || method.equals("hook")) {
            String channel = message.path("channel").asText();
            if (System.nanoTime() < quietUntil.getOrDefault(channel, Long.MIN_VALUE)) return breach(THROTTLED);
            String error = channel.equals(TROUBLED) ? scripted.poll() : null;
            quietUntil.put(channel, System.nanoTime() + TimeUnit.SECONDS.toNanos(THROTTLED.equals(error) ? 3 : 1));
            if (error != null) return error;
        }
        if (message.path("text").asText().isEmpty()) return breach("no_text");
        if (!fits(message.path("blocks"))) return breach("invalid_blocks");
        accepted.add(new Call(method, (accepted.size() + 1) + ".0", message));
        return "";
    }

    private String breach(String error) {
        breaches.add(error);
        return error;
    }

    private static boolean fits(JsonNode blocks) {
        for (JsonNode block : blocks) {
            int length = block.at("/text/text").asText().length();
            if (block.has("text")
                    && (length == 0
                            || length > TEXT_LIMITS.get(block.get("type").asText()))) return false;
            if (block.path("fields").size() > 10) return false;
            if (block.path("fields").findValuesAsText("text").stream().anyMatch(text -> text.length() > 2000))
                return false;
        }
        return blocks.size() <= 50;
    }

    private static ObjectNode form(String body) {
        ObjectNode fields = Wire.mapper().createObjectNode();
        // Slack's SDK sends thread_ts twice, so this cannot be split into a map.
        for (String field : Splitter.on('&').omitEmptyStrings().split(body)) {
            String name = field.substring(0, field.indexOf('='));
            String value = URLDecoder.decode(field.substring(name.length() + 1), UTF_8);
            if (name.equals("blocks")) fields.set(name, Wire.read(value.getBytes(UTF_8), JsonNode.class));
            else fields.put(name, value);
        }
        return fields;
    }

    private static void answer(HttpExchange exchange, int status, String body) throws IOException {
        boolean throttled = body.contains(THROTTLED);
        if (throttled) exchange.getResponseHeaders().set("Retry-After", "3");
        exchange.sendResponseHeaders(throttled ? 429 : status, 0);
        try (var out = exchange.getResponseBody()) {
            out.write(body.getBytes(UTF_8));
        }
    }

    @Override
    public void close() throws InterruptedException {
        server.stop(0);
        socket.stop();
    }
}
