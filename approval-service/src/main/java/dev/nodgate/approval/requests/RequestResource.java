package dev.nodgate.approval.requests;

import dev.nodgate.api.ApprovalView;
import dev.nodgate.api.Page;
import dev.nodgate.api.QueueSummary;
import dev.nodgate.kit.http.ApprovalQuery;
import dev.nodgate.kit.http.Caller;
import dev.nodgate.kit.http.FromDashboard;
import dev.nodgate.kit.http.Params;
import dev.nodgate.kit.store.Database;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;

@Path("/approvals")
@FromDashboard
public class RequestResource {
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
        return RequestTable.list(database, query, caller.get());
    }

    @GET
    @Path("/summary")
    public QueueSummary summary() {
        return new QueueSummary(database.read(RequestTable::countPending));
    }

    @GET
    @Path("/{id}")
    public ApprovalView get(String id) {
        return queue.await(Params.actionId(id));
    }

    @POST
    @Path("/{id}/decision")
    public ApprovalView decide(String id, byte[] body) {
        Decision decision = Decision.parse(body);
        return queue.decide(Params.actionId(id), caller.get(), decision);
    }
}
