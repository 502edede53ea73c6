package dev.nodgate.approval.plans;

import dev.nodgate.api.Operator;
import dev.nodgate.api.Page;
import dev.nodgate.api.PlanView;
import dev.nodgate.api.Verdict;
import dev.nodgate.approval.Arrival;
import dev.nodgate.approval.Reasons;
import dev.nodgate.approval.manifests.ManifestTable;
import dev.nodgate.events.Manifest;
import dev.nodgate.events.Status;
import dev.nodgate.events.json.Wire;
import dev.nodgate.kit.http.AgentQuery;
import dev.nodgate.kit.http.Caller;
import dev.nodgate.kit.http.FromDashboard;
import dev.nodgate.kit.http.Listing;
import dev.nodgate.kit.http.Params;
import dev.nodgate.kit.store.Database;
import dev.nodgate.policy.call.Body;
import dev.nodgate.policy.call.StrictJson;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.time.Instant;
import java.util.List;
import java.util.UUID;

@Path("/plans")
@FromDashboard
public class PlanResource {
    private final PlanQueue queue;
    private final Database database;
    private final Caller caller;
    private final Arrival arrival;

    PlanResource(PlanQueue queue, Database database, Caller caller, Arrival arrival) {
        this.arrival = arrival;
        this.queue = queue;
        this.database = database;
        this.caller = caller;
    }

    @GET
    public Page<PlanView> list(@BeanParam AgentQuery query) {
        Listing listing = query.over(PlanQueue.SELECT);
        if (query.status() != null)
            listing.where(
                    "status = ?",
                    Params.word("status", query.status(), Status.class).word());
        List<Manifest> live = liveManifests();
        return listing.read(database, "id desc", Listing.limit(query.limit()), (row, context) -> {
            byte[] state = row.getBytes(1);
            Plan plan = Wire.read(state, Plan.class);
            return new Listing.Item<>(plan.view(live), plan.id().toString(), state.length);
        });
    }

    @GET
    @Path("/{id}")
    public PlanView get(String id) {
        UUID planId = Params.id("a plan", id);
        return arrival.await(planId, "plan", () -> database.read(sql -> PlanQueue.find(sql, planId)))
                .view(liveManifests());
    }

    @POST
    @Path("/{id}/decision")
    public PlanView decide(String id, byte[] json) {
        var body = new Body(StrictJson.STANDARD.parse(json)).withOnly("verdict", "reason");
        Verdict verdict = Params.word("verdict", body.requiredName("verdict"), Verdict.class);
        String reason = Reasons.in(body);
        UUID planId = Params.id("a plan", id);
        Operator operator = caller.get();
        return arrival.await(planId, "plan", () -> queue.decide(planId, operator, verdict, reason))
                .view(List.of());
    }

    private List<Manifest> liveManifests() {
        return database.read(ManifestTable::latest).stream()
                .filter(manifest -> manifest.isLive(Instant.now()))
                .toList();
    }
}
