package dev.nodgate.cli.mcp.transport;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Throwables;
import dev.nodgate.cli.Failure;
import dev.nodgate.cli.mcp.Gatekeeper;
import dev.nodgate.cli.mcp.Message;
import dev.nodgate.cli.mcp.Replies;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.file.FileSystemOptions;
import io.vertx.core.http.HttpClient;
import io.vertx.core.http.HttpClientOptions;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.PoolOptions;
import java.util.Base64;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The proxy as a Streamable HTTP server on loopback. Vert.x, because a closed connection must be noticed at once. */
public final class HttpProxy {
    private static final Pattern LOOPBACK =
            Pattern.compile("(?i)(https?://)?(localhost|127\\.0\\.0\\.1|\\[::1])(:\\d+)?");
    private static final Pattern ENCODED_HEADER = Pattern.compile("=\\?base64\\?(.*)\\?=");
    private static final Set<HttpMethod> METHODS =
            Set.of(HttpMethod.POST, HttpMethod.GET, HttpMethod.DELETE, HttpMethod.OPTIONS);

    /** Each open stream keeps one. */
    private static final int MAX_UPSTREAM_CONNECTIONS = 2000;

    /** Below the 5 seconds after which Node's servers close an idle connection. */
    private static final int KEEP_ALIVE_SECONDS = 3;

    private final Vertx vertx = Vertx.vertx(new VertxOptions()
            .setEventLoopPoolSize(1)
            .setFileSystemOptions(new FileSystemOptions().setClassPathResolvingEnabled(false)));
    private final HttpClient client = vertx.createHttpClient(
            new HttpClientOptions().setKeepAliveTimeout(KEEP_ALIVE_SECONDS),
            new PoolOptions().setHttp1MaxSize(MAX_UPSTREAM_CONNECTIONS));
    private final Gatekeeper gatekeeper;
    private final Upstream upstream;
    private final @Nullable String gateToken;

    public HttpProxy(Gatekeeper gatekeeper, Upstream upstream, @Nullable String gateToken) {
        this.gatekeeper = gatekeeper;
        this.upstream = upstream;
        this.gateToken = gateToken;
    }

    /** Serves until it is interrupted. */
    public void run(int port) throws InterruptedException {
        try {
            int bound = vertx.createHttpServer(new HttpServerOptions()
                            .setHttp2ClearTextEnabled(false)
                            .setHandle100ContinueAutomatically(true))
                    .requestHandler(this::handle)
                    .listen(port, "127.0.0.1")
                    .toCompletionStage()
                    .toCompletableFuture()
                    .get()
                    .actualPort();
            System.err.println("nodgate: gating " + upstream + " at http://127.0.0.1:" + bound + "/mcp");
        } catch (ExecutionException e) {
            throw new Failure("cannot listen on port " + port + ": "
                    + Throwables.getRootCause(e).getMessage());
        }
        new CountDownLatch(1).await();
    }

    private void handle(HttpServerRequest request) {
        String origin = request.getHeader("Origin");
        boolean isPost = request.method().equals(HttpMethod.POST);
        if (!isLoopback(request.getHeader("Host")) || (origin != null && !isLoopback(origin))) {
            refuse(request, 403, "its Origin and Host must be on this machine");
        } else if (!List.of("/mcp", "/mcp/", "/", upstream.url().getRawPath()).contains(request.path())) {
            refuse(request, 404, "the proxy's path is /mcp");
        } else if (!METHODS.contains(request.method())) {
            refuse(request, 405, "MCP has no such HTTP method");
        } else if (isPost && !HttpRoute.hasType(request.headers(), "application/json")) {
            refuse(request, 415, "its Content-Type must be application/json");
        } else if (isPost) {
            readBody(request);
        } else {
            HttpRoute route = route(request, null);
            if (request.method().equals(HttpMethod.DELETE) && !route.scope().isEmpty())
                gatekeeper.endSession(route.scope());
            route.toServer(new byte[0]);
        }
    }

    private void readBody(HttpServerRequest request) {
        Buffer body = Buffer.buffer();
        request.handler(chunk -> {
            if (request.response().ended()) return;
            if (body.length() + chunk.length() > Message.MAX_BYTES) refuse(request, 413, "it is larger than 64 MiB");
            else body.appendBuffer(chunk);
        });
        request.endHandler(end -> {
            if (request.response().ended()) return;
            try {
                Message message = Message.fromClient(body.getBytes());
                requireHeadersToAgree(request, message);
                gatekeeper.fromClient(message, route(request, message));
            } catch (Message.Unreadable e) {
                HttpRoute.endWithJson(request.response().setStatusCode(400), e.reply());
            }
        });
    }

    /** The gate judges the body, and something upstream might route by these. */
    private static void requireHeadersToAgree(HttpServerRequest request, Message message) throws Message.Unreadable {
        boolean methodAgrees = request.headers().getAll("Mcp-Method").stream().allMatch(message.method()::equals);
        boolean nameAgrees = !message.isToolCall()
                || request.headers().getAll("Mcp-Name").stream().allMatch(name -> spells(name, message.toolName()));
        if (!methodAgrees || !nameAgrees) {
            throw new Message.Unreadable(
                    Replies.HEADER_MISMATCH, "its Mcp-Method or Mcp-Name header differs from its body");
        }
    }

    private static boolean spells(String header, String text) {
        Matcher encoded = ENCODED_HEADER.matcher(header);
        return encoded.matches()
                ? encoded.group(1).equals(Base64.getEncoder().encodeToString(text.getBytes(UTF_8)))
                : header.equals(text);
    }

    private HttpRoute route(HttpServerRequest request, @Nullable Message message) {
        return new HttpRoute(
                request,
                message,
                gatekeeper,
                () -> client.request(upstream.request(request.method(), request.headers(), gateToken)));
    }

    private static boolean isLoopback(@Nullable String address) {
        return address != null && LOOPBACK.matcher(address).matches();
    }

    private static void refuse(HttpServerRequest request, int status, String cause) {
        HttpRoute.endWithJson(
                request.response().setStatusCode(status),
                new Message.Unreadable(Replies.INVALID_REQUEST, cause).reply());
    }
}
