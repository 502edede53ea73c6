package dev.nodgate.dashboard.queue;

import dev.nodgate.api.ApprovalView;
import dev.nodgate.api.Page;
import dev.nodgate.api.ProblemBody;
import dev.nodgate.dashboard.backend.ApprovalService;
import dev.nodgate.dashboard.signin.SignInResource;
import dev.nodgate.events.Status;
import dev.nodgate.kit.http.ApprovalQuery;
import dev.nodgate.kit.http.Caller;
import dev.nodgate.kit.http.Problem;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Response;
import java.util.List;
import org.eclipse.microprofile.rest.client.inject.RestClient;
import org.jboss.resteasy.reactive.RestQuery;
import org.jboss.resteasy.reactive.server.ServerExceptionMapper;
import org.jspecify.annotations.Nullable;

/** The queue's pages, and the fragments with which its script keeps them current. */
@Path("/")
@Produces(SignInResource.HTML)
@io.smallrye.common.annotation.Blocking
public class QueuePages {
    private static final String PAGE_SIZE = "50";

    @CheckedTemplate(basePath = "")
    static class Templates {
        static native TemplateInstance queue(String operator, List<Card> cards, @Nullable String next, long now);

        static native TemplateInstance review(String operator, Card card, long now);

        static native TemplateInstance problem(ProblemBody problem);
    }

    private final ApprovalService approvals;
    private final Caller caller;

    QueuePages(@RestClient ApprovalService approvals, Caller caller) {
        this.approvals = approvals;
        this.caller = caller;
    }

    @GET
    public TemplateInstance queue(@RestQuery @Nullable String cursor) {
        Page<ApprovalView> page =
                approvals.approvals(new ApprovalQuery(Status.PENDING.word(), null, null, cursor, PAGE_SIZE));
        List<Card> cards = page.items().stream().map(Card::new).toList();
        return Templates.queue(caller.get().name(), cards, page.next(), System.currentTimeMillis());
    }

    @GET
    @Path("approvals/{id}")
    public TemplateInstance review(String id) {
        return Templates.review(caller.get().name(), new Card(approvals.approval(id)), System.currentTimeMillis());
    }

    @ServerExceptionMapper
    Response explain(Throwable failure) {
        ProblemBody problem = Problem.from(failure).body();
        return Response.status(problem.status())
                .type(SignInResource.HTML)
                .entity(Templates.problem(problem).render())
                .build();
    }
}
