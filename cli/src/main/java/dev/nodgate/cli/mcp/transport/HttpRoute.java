package dev.nodgate.cli.mcp.transport;

import static java.util.Objects.requireNonNullElse;

import dev.nodgate.cli.mcp.Gatekeeper;
import dev.nodgate.cli.mcp.Message;
import dev.nodgate.cli.mcp.Replies;
import dev.nodgate.cli.mcp.Route;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.MultiMap;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpClientRequest;
import io.vertx.core.http.HttpClientResponse;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import java.util.Locale;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One HTTP request and its response, which becomes an event stream if its call is held. All but {@link Route}'s methods run on the event loop. */
final class HttpRoute implements Route {
    private static final String BROKE_OFF = "The connection to the MCP server broke. The call may have run.";
    private static final Buffer STILL_HERE = Buffer.buffer(": waiting\n\n");

    private final Context eventLoop = Vertx.currentContext();
    private final HttpServerResponse response;
    private final @Nullable Message message;
    private final Gatekeeper gatekeeper;
    private final Supplier<Future<HttpClientRequest>> connect;
    private final String scope;
    private final boolean takesEvents;
    private final boolean repeatsArgumentsInHeaders;
    private @Nullable HttpClientRequest upstream;
    private @Nullable HttpClientResponse streaming;
    private volatile boolean recalled;

    HttpRoute(
            HttpServerRequest request,
            @Nullable Message message,
            Gatekeeper gatekeeper,
            Supplier<Future<HttpClientRequest>> connect) {
        response = request.response().closeHandler(closed -> onClientGone());
        this.message = message;
        this.gatekeeper = gatekeeper;
        this.connect = connect;
        scope = requireNonNullElse(request.getHeader("Mcp-Session-Id"), "");
        takesEvents = String.join(",", request.headers().getAll("Accept")).contains(EventStream.MEDIA_TYPE);
        repeatsArgumentsInHeaders = request.headers().names().stream()
                .anyMatch(name -> name.toLowerCase(Locale.ROOT).startsWith("mcp-param-"));
    }

    @Override
    public String scope() {
        return scope;
    }

    @Override
    public boolean carriesEdits() {
        return !repeatsArgumentsInHeaders;
    }

    @Override
    public void toServer(byte[] bytes) {
        eventLoop.runOnContext(nothing -> connect.get()
                .onSuccess(request -> send(request, bytes))
                .onFailure(cause -> neverSent("The MCP server cannot be reached: " + cause.getMessage())));
    }

    @Override
    public void recall() {
        recalled = true;
    }

    @Override
    public void answer(byte[] reply) {
        whileOpen(() -> end(reply));
    }

    @Override
    public void keepAlive(byte @Nullable [] progress) {
        if (takesEvents)
            whileOpen(
                    () -> asStream().write(progress == null ? STILL_HERE : Buffer.buffer(EventStream.event(progress))));
    }

    @Override
    public void drop() {
        whileOpen(() -> (response.headWritten() ? response : response.setStatusCode(202)).end());
    }

    private void send(HttpClientRequest request, byte[] bytes) {
        upstream = request.exceptionHandler(reportedThroughTheResponse -> {});
        if (recalled || (response.closed() && isCancelledByClosing())) {
            request.reset();
            drop();
            return;
        }
        (bytes.length == 0 ? request.send() : request.send(Buffer.buffer(bytes)))
                .onSuccess(this::relay)
                .onFailure(cause -> fail(BROKE_OFF));
    }

    private void neverSent(String cause) {
        if (message != null) gatekeeper.fromServer(this, errorReply(cause));
        fail(cause);
    }

    private void relay(HttpClientResponse answer) {
        answer.exceptionHandler(cause -> fail(BROKE_OFF));
        boolean isStream = hasType(answer.headers(), EventStream.MEDIA_TYPE);
        if (!response.headWritten() && !response.closed()) {
            Upstream.copyResponseHeaders(
                    answer.headers(),
                    response.setStatusCode(answer.statusCode()).headers());
            // An empty write sends the head, for which a client waits before it goes on.
            if (isStream) response.setChunked(true).write("");
        }
        if (isStream) relayStream(answer);
        else answer.body().onSuccess(body -> relayWhole(answer.statusCode(), body.getBytes()));
    }

    private void relayStream(HttpClientResponse answer) {
        streaming = answer;
        var events = new EventStream(data -> gatekeeper.fromServer(this, data), event -> {
            if (!isOpen()) return;
            response.write(Buffer.buffer(event));
            if (response.writeQueueFull()) answer.pause();
        });
        var lines = new Lines(events::addLine, () -> fail("The MCP server sent a message of over 64 MiB."));
        if (isOpen()) response.drainHandler(drained -> answer.resume());
        answer.handler(chunk -> lines.add(chunk.getBytes(), chunk.length())).endHandler(end -> {
            // In a session the client may resume the stream, and the result come then.
            if (scope.isEmpty()) gatekeeper.cancel(this::equals);
            if (isOpen()) response.end();
        });
    }

    private void relayWhole(int status, byte[] body) {
        byte[] reply = gatekeeper.fromServer(this, body);
        boolean answersTheCall = message != null
                && Message.read(reply)
                        .filter(read -> read.id().equals(message.id()))
                        .isPresent();
        if (response.headWritten() && !answersTheCall) {
            fail("The MCP server answered with HTTP " + status + ".");
            return;
        }
        gatekeeper.cancel(this::equals);
        if (!isOpen()) return;
        if (response.headWritten()) end(reply);
        else response.end(Buffer.buffer(reply));
    }

    private void fail(String cause) {
        gatekeeper.cancel(this::equals);
        if (!isOpen()) return;
        if (!response.headWritten()) response.setStatusCode(502);
        if (message == null && response.headWritten()) response.reset();
        else end(errorReply(cause));
    }

    private byte[] errorReply(String cause) {
        return Replies.error(
                message != null && message.isRequest() ? message.id() : null, Replies.INTERNAL_ERROR, cause);
    }

    /** In the older protocol a forwarded call goes on, and its answer is still read, for the report. */
    private void onClientGone() {
        if (message != null && !isCancelledByClosing()) {
            gatekeeper.disconnect(this);
            if (streaming != null) streaming.resume();
            return;
        }
        gatekeeper.cancel(this::equals);
        if (upstream != null) upstream.reset();
    }

    private boolean isCancelledByClosing() {
        return message == null || message.isSessionless();
    }

    private void end(byte[] reply) {
        if (response.headWritten()) response.end(Buffer.buffer(EventStream.event(reply)));
        else endWithJson(response, reply);
    }

    static void endWithJson(HttpServerResponse response, byte[] json) {
        response.putHeader("Content-Type", "application/json").end(Buffer.buffer(json));
    }

    static boolean hasType(MultiMap headers, String mediaType) {
        return requireNonNullElse(headers.get("Content-Type"), "")
                .toLowerCase(Locale.ROOT)
                .startsWith(mediaType);
    }

    private HttpServerResponse asStream() {
        if (response.headWritten()) return response;
        return response.setChunked(true)
                .putHeader("Content-Type", EventStream.MEDIA_TYPE)
                .putHeader("Cache-Control", "no-cache");
    }

    private void whileOpen(Runnable step) {
        eventLoop.runOnContext(nothing -> {
            if (isOpen()) step.run();
        });
    }

    private boolean isOpen() {
        return !response.closed() && !response.ended();
    }
}
