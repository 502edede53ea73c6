package dev.nodgate.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.type.TypeReference;
import dev.nodgate.api.ApprovalView;
import dev.nodgate.api.AuditSize;
import dev.nodgate.api.DecisionBody;
import dev.nodgate.api.Operator;
import dev.nodgate.api.Page;
import dev.nodgate.api.PolicyList;
import dev.nodgate.api.PolicyView;
import dev.nodgate.api.ProblemBody;
import dev.nodgate.api.SignInLink;
import dev.nodgate.api.SignInMethod;
import dev.nodgate.events.json.Wire;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The operator API. A refusal is thrown as a {@link Failure} with the server's own words. */
public final class OperatorClient {
    public static final String URL_VARIABLE = "NODGATE_DASHBOARD_URL";
    public static final String TOKEN_VARIABLE = "NODGATE_OPERATOR_TOKEN";

    private static final int TIMEOUT_MILLIS = 20_000;

    private final Endpoint dashboard;

    private final String prefix;

    public OperatorClient(Endpoint dashboard) {
        this(dashboard, "/api/v1");
    }

    private OperatorClient(Endpoint dashboard, String prefix) {
        this.dashboard = dashboard;
        this.prefix = prefix;
    }

    /** For the supervisor, which installs policies even where there is no local operator. */
    public static OperatorClient ofApprovalService(Endpoint approval) {
        return new OperatorClient(approval, "");
    }

    public SignInMethod signInMethod() {
        return Wire.read(send("GET", "/sign-in-method", null), SignInMethod.class);
    }

    public Operator whoAmI() {
        return Wire.read(send("GET", "/me", null), Operator.class);
    }

    /** Where a person signs in: the dashboard itself if it has an identity provider, else a one-time link. */
    public String signInUrl() {
        return signInMethod().issuer() == null
                ? signInLink().url()
                : dashboard.url().toString();
    }

    public List<ApprovalView> approvals(@Nullable String status, @Nullable String agent) {
        return all(
                "/approvals?limit=1000" + filter("status", status) + filter("agent", agent), new TypeReference<>() {});
    }

    public ApprovalView approval(String id) {
        return Wire.read(send("GET", "/approvals/" + encode(id), null), ApprovalView.class);
    }

    public ApprovalView decide(UUID id, DecisionBody decision) {
        return Wire.read(send("POST", "/approvals/" + id + "/decision", Wire.bytes(decision)), ApprovalView.class);
    }

    public List<PolicyView> policies() {
        return all("/policies?limit=1000", new TypeReference<>() {});
    }

    public long authorityVersion() {
        return Wire.read(send("GET", "/policies?limit=1", null), PolicyList.class)
                .authorityVersion();
    }

    public PolicyView applyPolicy(String name, String source) {
        return Wire.read(send("PUT", "/policies/" + name, source.getBytes(UTF_8)), PolicyView.class);
    }

    public void deletePolicy(String name) {
        send("DELETE", "/policies/" + name, null);
    }

    public long auditSize() {
        return Wire.read(send("GET", "/audit/size", null), AuditSize.class).size();
    }

    private SignInLink signInLink() {
        return Wire.read(send("POST", "/sign-in-links", new byte[0]), SignInLink.class);
    }

    private <T> List<T> all(String path, TypeReference<Page<T>> type) {
        var items = new ArrayList<T>();
        String cursor = null;
        do {
            try {
                Page<T> page = Wire.mapper().readValue(send("GET", path + filter("cursor", cursor), null), type);
                items.addAll(page.items());
                cursor = page.next();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        } while (cursor != null);
        return items;
    }

    /** On {@link HttpURLConnection}, which starts a quarter of a second sooner than the newer client. */
    private byte[] send(String method, String path, byte @Nullable [] body) {
        try {
            var http = (HttpURLConnection)
                    dashboard.url().resolve(prefix + path).toURL().openConnection();
            http.setRequestMethod(method);
            http.setConnectTimeout(TIMEOUT_MILLIS);
            http.setReadTimeout(TIMEOUT_MILLIS);
            http.setInstanceFollowRedirects(false);
            if (dashboard.token() != null && !path.equals("/sign-in-method"))
                http.setRequestProperty("Authorization", "Bearer " + dashboard.token());
            http.setRequestProperty("Accept", "application/json");
            if (body != null) {
                http.setRequestProperty("Content-Type", method.equals("PUT") ? "application/yaml" : "application/json");
                http.setDoOutput(true);
                http.getOutputStream().write(body);
            }
            if (http.getResponseCode() < 300) return http.getInputStream().readAllBytes();
            if (http.getResponseCode() == 401) {
                throw new Failure(
                        dashboard.url() + " does not accept this token. With single sign-on, run \"nodgate login\".");
            }
            if (!ProblemBody.MEDIA_TYPE.equals(http.getContentType())) {
                throw new Failure(dashboard.url() + " answered " + http.getResponseCode() + "; is it the dashboard?");
            }
            ProblemBody problem = Wire.read(http.getErrorStream().readAllBytes(), ProblemBody.class);
            String message = problem.detail() + " (" + problem.code() + ")";
            throw problem.code().equals("invalid_request") ? Failure.wrongUse(message) : new Failure(message);
        } catch (IOException e) {
            throw new Failure("cannot reach the dashboard at " + dashboard.url() + ": " + e.getMessage());
        }
    }

    private static String filter(String name, @Nullable String value) {
        return value == null ? "" : "&" + name + "=" + encode(value);
    }

    private static String encode(String text) {
        return URLEncoder.encode(text, UTF_8);
    }
}
