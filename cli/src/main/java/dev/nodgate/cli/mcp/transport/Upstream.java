package dev.nodgate.cli.mcp.transport;

import com.google.common.base.Strings;
import io.vertx.core.MultiMap;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.RequestOptions;
import java.net.URI;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An MCP server at a URL, and which headers go to it and come back. */
public record Upstream(URI url, @Nullable String authorization) {
    public static final String AUTHORIZATION_VARIABLE = "NODGATE_UPSTREAM_AUTHORIZATION";

    private static final int CONNECT_TIMEOUT_MILLIS = 10_000;

    private static final Set<String> FOR_ONE_HOP = Set.of(
            "connection",
            "keep-alive",
            "transfer-encoding",
            "te",
            "trailer",
            "upgrade",
            "http2-settings",
            "expect",
            "content-length",
            "proxy-authorization");

    /** MCP forbids passing a client's credentials on. The encodings go so that both ends read what the proxy reads. */
    private static final Set<String> FOR_THE_PROXY =
            Set.of("host", "origin", "authorization", "cookie", "accept-encoding", "content-encoding", "content-type");

    RequestOptions request(HttpMethod method, MultiMap given, @Nullable String gateToken) {
        MultiMap headers = MultiMap.caseInsensitiveMultiMap();
        for (var header : given) {
            String name = header.getKey().toLowerCase(Locale.ROOT);
            boolean holdsToken =
                    !Strings.isNullOrEmpty(gateToken) && header.getValue().contains(gateToken);
            if (!FOR_ONE_HOP.contains(name) && !FOR_THE_PROXY.contains(name) && !holdsToken)
                headers.add(header.getKey(), header.getValue());
        }
        if (method.equals(HttpMethod.POST)) headers.set("Content-Type", "application/json");
        if (authorization != null) headers.set("Authorization", authorization);
        return new RequestOptions()
                .setMethod(method)
                .setAbsoluteURI(url.toString())
                .setHeaders(headers)
                .setConnectTimeout(CONNECT_TIMEOUT_MILLIS);
    }

    /** Without Location: a client that followed a redirect would reach the server ungated. */
    static void copyResponseHeaders(MultiMap from, MultiMap to) {
        for (var header : from) {
            String name = header.getKey().toLowerCase(Locale.ROOT);
            if (!FOR_ONE_HOP.contains(name) && !name.equals("location")) to.add(header.getKey(), header.getValue());
        }
    }

    /** Without the path and query, where some servers keep a key. */
    @Override
    public String toString() {
        return url.getHost() + (url.getPort() < 0 ? "" : ":" + url.getPort());
    }
}
