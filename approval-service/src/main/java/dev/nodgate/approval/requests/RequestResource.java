package dev.nodgate.approval.requests;

import com.google.common.collect.Comparators;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.nodgate.api.ApprovalView;
import dev.nodgate.api.Operator;
import dev.nodgate.api.Page;
import dev.nodgate.api.QueueSummary;
import dev.nodgate.events.Ids;
import dev.nodgate.kit.http.ApprovalQuery;
import dev.nodgate.kit.http.Caller;
import dev.nodgate.kit.http.FromDashboard;
import dev.nodgate.kit.http.Params;
import dev.nodgate.kit.http.Problem;
import dev.nodgate.kit.store.Database;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;

@Path("/approvals")
@FromDashboard
public class RequestResource {
    /** An agent hears "pending" a moment before its request arrives here, and may hand the id on at once. */
    private static final Duration ARRIVAL = Duration.ofSeconds(3);

    private static final Duration ARRIVAL_CHECK = Duration.ofMillis(5);

    private final RequestQueue queue;
    private final Database database;
    private final Caller caller;

    RequestResource(RequestQueue queue, Database database, Caller caller) {
        this.queue = queue;
        this.database = database;
        this.caller = caller;
    }

    @GET
    public Page<ApprovalView> list(@BeanParam ApprovalQuery query) {
        return RequestTable.list(database, query);
    }

    @GET
    @Path("/summary")
    public QueueSummary summary() {
        return new QueueSummary(database.read(RequestTable::countPending));
    }

    @GET
    @Path("/{id}")
    public ApprovalView get(String id) {
        UUID actionId = Params.actionId(id);
        return onceArrived(actionId, () -> database.read(sql -> RequestTable.view(sql, actionId)));
    }

    @POST
    @Path("/{id}/decision")
    public ApprovalView decide(String id, byte[] body) {
        Decision decision = Decision.parse(body);
        UUID actionId = Params.actionId(id);
        Operator operator = caller.get();
        return onceArrived(actionId, () -> queue.decide(actionId, operator, decision));
    }

    private static ApprovalView onceArrived(UUID id, Supplier<Optional<ApprovalView>> find) {
        Instant giveUpAt = Comparators.min(Ids.timeOf(id), Instant.now()).plus(ARRIVAL);
        Optional<ApprovalView> found = find.get();
        for (int attempt = 1; found.isEmpty() && Instant.now().isBefore(giveUpAt); attempt++) {
            Uninterruptibles.sleepUninterruptibly(ARRIVAL_CHECK.multipliedBy(attempt));
            found = find.get();
        }
        return found.orElseThrow(RequestResource::unknown);
    }

    private static Problem unknown() {
        return Problem.notFound("No request has this id. Requests are kept for a week after they end.");
    }
}
