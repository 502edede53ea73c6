package dev.nodgate.dashboard.operator;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nodgate.api.PolicyView;
import dev.nodgate.dashboard.backend.ApprovalService;
import dev.nodgate.dashboard.lemonade.Run;
import dev.nodgate.dashboard.lemonade.Seller;
import dev.nodgate.dashboard.signin.Needs;
import dev.nodgate.dashboard.signin.Role;
import dev.nodgate.kit.http.Problem;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.MediaType;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.rest.client.inject.RestClient;

@Path("/api/v1/demo")
@Produces(MediaType.APPLICATION_JSON)
public class DemoApi {
    private final Seller seller;
    private final ApprovalService approvals;

    DemoApi(Seller seller, @RestClient ApprovalService approvals) {
        this.seller = seller;
        this.approvals = approvals;
    }

    @GET
    @Operation(summary = "Read the lemonade demo's run")
    public Run state() {
        return seller.run();
    }

    @POST
    @Path("/start")
    @Needs(Role.APPROVER)
    @Operation(summary = "Start a new run")
    public Run start() {
        return seller.start(approvals.policy(Seller.POLICY).authorityVersion());
    }

    @POST
    @Path("/reset")
    @Needs(Role.APPROVER)
    @Operation(summary = "Stop the run, withdraw its request and restore its totals")
    public Run reset() {
        return seller.reset();
    }

    @PUT
    @Path("/threshold")
    @Operation(summary = "Set the cost from which a purchase needs approval; the body is a number, 1 or more")
    public PolicyView setThreshold(String dollars) {
        seller.requireOn();
        if (!dollars.strip().matches("[1-9]\\d{0,8}(\\.\\d{1,2})?"))
            throw Problem.invalid("The threshold must be $1 or more.");
        return approvals.setVar(seller.unlocked(Seller.POLICY), Seller.THRESHOLD, dollars.getBytes(UTF_8));
    }
}
