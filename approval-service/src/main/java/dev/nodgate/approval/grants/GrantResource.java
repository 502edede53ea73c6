package dev.nodgate.approval.grants;

import dev.nodgate.api.ApprovalView;
import dev.nodgate.api.GrantRequest;
import dev.nodgate.api.GrantView;
import dev.nodgate.api.Page;
import dev.nodgate.approval.Lifetime;
import dev.nodgate.approval.authority.AuthorityVersion;
import dev.nodgate.approval.requests.Edits;
import dev.nodgate.approval.requests.RequestQueue;
import dev.nodgate.events.AuthorityEvent;
import dev.nodgate.kit.http.AgentQuery;
import dev.nodgate.kit.http.Caller;
import dev.nodgate.kit.http.FromDashboard;
import dev.nodgate.kit.http.Params;
import dev.nodgate.kit.http.Problem;
import dev.nodgate.kit.store.Database;
import dev.nodgate.kit.store.Store;
import dev.nodgate.policy.call.Body;
import dev.nodgate.policy.call.Call;
import dev.nodgate.policy.call.StrictJson;
import dev.nodgate.policy.condition.Expression;
import dev.nodgate.policy.mask.TextMasker;
import dev.nodgate.policy.team.GrantCondition;
import dev.nodgate.policy.walls.WallInput;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.UUID;

@Path("/grants")
@FromDashboard
public class GrantResource {
    private static final Duration USUAL_LIFE = Duration.ofHours(1);
    private static final Duration LONGEST_LIFE = Duration.ofHours(24);

    private final Store store;
    private final Database database;
    private final RequestQueue requests;
    private final Caller caller;

    GrantResource(Store store, Database database, RequestQueue requests, Caller caller) {
        this.store = store;
        this.database = database;
        this.requests = requests;
        this.caller = caller;
    }

    @GET
    public Page<GrantView> list(@BeanParam AgentQuery query) {
        return GrantTable.list(database, query);
    }

    @GET
    @Path("/drafts/{id}")
    public GrantRequest draft(String id) {
        UUID actionId = Params.actionId(id);
        Call call = draftable(actionId);
        return new GrantRequest(
                call.agent(),
                call.tool(),
                GrantCondition.draft(call),
                (int) USUAL_LIFE.toMinutes(),
                null,
                null,
                actionId);
    }

    @POST
    public GrantView issue(byte[] json) {
        var body = new Body(StrictJson.STANDARD.parse(json))
                .withOnly("agent", "tool", "condition", "minutes", "expires_at", "max_uses", "action_id");
        String agent = single(body, "agent");
        String tool = single(body, "tool");
        String condition = checked(body.requiredText("condition"));
        Integer maxUses = body.has("max_uses")
                ? (int) Params.number("max_uses", body.number("max_uses"), 1, Integer.MAX_VALUE, 1)
                : null;
        UUID source = body.has("action_id") ? Params.actionId(body.requiredName("action_id")) : null;
        if (source != null) {
            Call call = draftable(source);
            if (!call.agent().equals(agent) || !call.tool().equals(tool))
                throw Problem.invalid("That request is of another agent or tool.");
        }
        Lifetime life = Lifetime.in(body, "minutes", ChronoUnit.MINUTES, USUAL_LIFE, LONGEST_LIFE);
        String operator = caller.get().name();
        return store.changeAndWait(tx -> {
            Instant expiresAt = life.endFrom(tx.now());
            var issued = new AuthorityEvent.GrantIssued(
                    tx.moment().newId(),
                    tx.now(),
                    AuthorityVersion.next(tx),
                    tx.moment().newId(),
                    agent,
                    tool,
                    operator,
                    expiresAt,
                    maxUses,
                    source,
                    new AuthorityEvent.Condition(condition));
            GrantTable.issue(tx, issued);
            return GrantTable.view(tx.sql(), issued.grantId());
        });
    }

    /** One that has already ended is left as it is. */
    @DELETE
    @Path("/{id}")
    public GrantView revoke(String id) {
        UUID grantId = Params.id("a grant", id);
        String operator = caller.get().name();
        return store.changeAndWait(tx -> {
            GrantView grant = GrantTable.view(tx.sql(), grantId);
            if (grant.status() == GrantView.State.LIVE) GrantTable.revoke(tx, grant, operator);
            return GrantTable.view(tx.sql(), grantId);
        });
    }

    private Call draftable(UUID actionId) {
        ApprovalView request = requests.await(actionId);
        if (!request.approvers().isEmpty())
            throw new Problem(
                    409, "needs_quorum", "This call needs named approvers, for whom a grant never stands in.");
        return Edits.callOf(request, "drafted into a grant");
    }

    private static String single(Body body, String key) {
        String name = WallInput.name(body, key);
        if (name.contains("*"))
            throw Problem.invalid("A grant is for one " + key + ", so its name cannot hold a star.");
        return name;
    }

    private static String checked(String condition) {
        Expression unused = GrantCondition.compile(condition);
        if (!TextMasker.mask(condition).equals(condition))
            throw Problem.invalid("The condition holds what looks like a secret.");
        return condition;
    }
}
