package dev.nodgate.dashboard.lemonade;

import dev.nodgate.api.AuditEntry;
import dev.nodgate.api.Page;
import dev.nodgate.dashboard.backend.ApprovalService;
import dev.nodgate.dashboard.backend.NotifyService;
import dev.nodgate.dashboard.logs.Log;
import dev.nodgate.dashboard.pages.Frame;
import dev.nodgate.dashboard.pages.Pages;
import dev.nodgate.dashboard.queue.Card;
import dev.nodgate.dashboard.queue.SlackPreview;
import dev.nodgate.events.json.Json;
import dev.nodgate.kit.http.Problem;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import io.smallrye.common.annotation.Blocking;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.eclipse.microprofile.rest.client.inject.RestClient;
import org.jspecify.annotations.Nullable;

@Path("/lemonade")
@Produces(Frame.HTML)
@Blocking
public class LemonadePage {
    /** A purchase, and the run after it, with nothing to stop it. */
    public record Ungoverned(Proposal proposal, int cash) {}

    @CheckedTemplate(basePath = "")
    static class Templates {
        static native TemplateInstance lemonade(
                Run run,
                int steps,
                String threshold,
                boolean highRisk,
                @Nullable Card waiting,
                @Nullable SlackPreview slack,
                List<Purchase> purchases,
                boolean more,
                List<Ungoverned> ungoverned);
    }

    private final Seller seller;
    private final ApprovalService approvals;
    private final NotifyService notifications;
    private final Log log;

    LemonadePage(
            Seller seller, @RestClient ApprovalService approvals, @RestClient NotifyService notifications, Log log) {
        this.seller = seller;
        this.approvals = approvals;
        this.notifications = notifications;
        this.log = log;
    }

    @GET
    public TemplateInstance page() {
        Run run = seller.run();
        Json var = ((Json.Obj) approvals.policyVars(Seller.POLICY)).members().get(Seller.THRESHOLD);
        if (!(var instanceof Json.Num threshold))
            throw Problem.invalid("The lemonade policy needs a number as its threshold var.");
        String waiting = Objects.toString(run.waitingId(), null);
        Page<AuditEntry> entries = log.latestOf(Seller.AGENT);
        return Templates.lemonade(
                run,
                Proposal.ALL.size(),
                threshold.literal(),
                run.proposal().cost() >= Double.parseDouble(threshold.literal()),
                waiting == null ? null : Pages.unlessDown(() -> new Card(approvals.approval(waiting))),
                waiting == null ? null : Pages.unlessDown(() -> SlackPreview.of(notifications.slackMessage(waiting))),
                Purchase.in(Log.rows(entries)),
                entries.next() != null,
                ungoverned());
    }

    private static List<Ungoverned> ungoverned() {
        var purchases = new ArrayList<Ungoverned>();
        Run run = Run.fresh(Run.Phase.RUNNING);
        for (Proposal proposal : Proposal.ALL.subList(0, 2)) {
            run = run.buying(proposal);
            purchases.add(new Ungoverned(proposal, run.cash()));
        }
        return purchases;
    }
}
