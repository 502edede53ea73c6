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
import dev.nodgate.api.SignInLink;
import dev.nodgate.api.SignInMethod;
import dev.nodgate.events.json.Wire;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The operator API. A refusal is thrown as a {@link Failure} with the server's own words. */
public final class OperatorClient {
    public static final String URL_VARIABLE = "NODGATE_DASHBOARD_URL";
    public static final String TOKEN_VARIABLE = "NODGATE_OPERATOR_TOKEN";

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
        return Wire.read(
                http(new Endpoint(dashboard.url(), null)).send("GET", prefix + "/sign-in-method", null),
                SignInMethod.class);
    }

    public Operator whoAmI() {
        return get("/me", Operator.class);
    }

    /** Where a person signs in: the dashboard itself if it has an identity provider, else a one-time link. */
    public String signInUrl() {
        return signInMethod().issuer() == null
                ? signInLink().url()
                : dashboard.url().toString();
    }

    public List<ApprovalView> approvals(@Nullable String status, @Nullable String agent) {
        return approvals(status, agent, false);
    }

    public List<ApprovalView> approvals(@Nullable String status, @Nullable String agent, boolean mine) {
        return all(
                "/approvals?limit=1000&mine=" + mine + filter("status", status) + filter("agent", agent),
                new TypeReference<>() {});
    }

    public ApprovalView approval(String id) {
        try {
            return get("/approvals/" + encode(id), ApprovalView.class);
        } catch (JsonHttp.Refusal refusal) {
            if (!refusal.code().equals("not_found") || !isPlan(id)) throw refusal;
            throw new Failure("that is a plan. Read and decide it on the Plans page: " + plansPage() + "/" + id);
        }
    }

    private boolean isPlan(String id) {
        try {
            send("GET", "/plans/" + encode(id), null);
            return true;
        } catch (JsonHttp.Refusal refusal) {
            return false;
        }
    }

    public boolean hasWaitingPlans(@Nullable String agent) {
        return !get("/plans?status=pending&limit=1" + filter("agent", agent), Page.class)
                .items()
                .isEmpty();
    }

    public URI plansPage() {
        return dashboard.url().resolve("/plans");
    }

    public ApprovalView decide(UUID id, DecisionBody decision) {
        return post("/approvals/" + id + "/decision", decision, ApprovalView.class);
    }

    public List<PolicyView> policies() {
        return all("/policies?limit=1000", new TypeReference<>() {});
    }

    public long authorityVersion() {
        return get("/policies?limit=1", PolicyList.class).authorityVersion();
    }

    public PolicyView applyPolicy(String name, String source) {
        return Wire.read(send("PUT", "/policies/" + name, source.getBytes(UTF_8)), PolicyView.class);
    }

    public void deletePolicy(String name) {
        send("DELETE", "/policies/" + encode(name), null);
    }

    public long auditSize() {
        return get("/audit/size", AuditSize.class).size();
    }

    public <T> T get(String path, Class<T> answer) {
        return Wire.read(send("GET", path, null), answer);
    }

    public <T> T post(String path, Object body, Class<T> answer) {
        return Wire.read(send("POST", path, Wire.bytes(body)), answer);
    }

    public <T> T put(String path, Object body, Class<T> answer) {
        return Wire.read(send("PUT", path, Wire.bytes(body)), answer);
    }

    public <T> T delete(String path, Class<T> answer) {
        return Wire.read(send("DELETE", path, null), answer);
    }

    public InputStream stream(String path, byte[] posted) {
        return http(dashboard).open("POST", prefix + path, posted);
    }

    public String text(String path) {
        return new String(send("GET", path, null), UTF_8);
    }

    public InputStream stream(String path) {
        return http(dashboard).open("GET", prefix + path, null);
    }

    private SignInLink signInLink() {
        return Wire.read(send("POST", "/sign-in-links", new byte[0]), SignInLink.class);
    }

    /** Every page. The path must have a query. */
    public <T> List<T> all(String path, TypeReference<Page<T>> type) {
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

    private byte[] send(String method, String path, byte @Nullable [] body) {
        return http(dashboard).send(method, prefix + path, body);
    }

    private static JsonHttp http(Endpoint endpoint) {
        return new JsonHttp(endpoint, "the dashboard", "With single sign-on, run \"nodgate login\".");
    }

    public static String filter(String name, @Nullable String value) {
        return value == null ? "" : "&" + name + "=" + encode(value);
    }

    private static String encode(String text) {
        return URLEncoder.encode(text, UTF_8);
    }
}
