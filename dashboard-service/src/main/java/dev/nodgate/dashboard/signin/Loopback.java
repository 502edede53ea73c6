package dev.nodgate.dashboard.signin;

import com.google.common.net.InetAddresses;
import dev.nodgate.dashboard.DashboardSettings;
import io.vertx.core.http.HttpServerRequest;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tells a browser on this machine from one that came through a proxy, a tunnel or a rebound DNS name. */
final class Loopback {
    private static final Pattern HOST = Pattern.compile("(?i)(localhost|127(\\.\\d{1,3}){3}|\\[::1])(:\\d+)?");
    private static final Pattern FORWARDING = Pattern.compile("(?i)via|.*forwarded.*|.*(real|client|connecting)-ip");

    private Loopback() {}

    static boolean isDirect(HttpServerRequest request, DashboardSettings settings) {
        return isDirect(
                settings.publishedOnLoopback()
                        ? "127.0.0.1"
                        : request.connection().remoteAddress().hostAddress(),
                request.getHeader("Host"),
                request.headers().names());
    }

    static boolean isDirect(String peer, @Nullable String host, Set<String> headerNames) {
        return InetAddresses.forString(peer).isLoopbackAddress()
                && host != null
                && HOST.matcher(host).matches()
                && headerNames.stream().noneMatch(FORWARDING.asMatchPredicate());
    }
}
