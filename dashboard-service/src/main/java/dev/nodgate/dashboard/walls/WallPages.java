package dev.nodgate.dashboard.walls;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Lists;
import dev.nodgate.api.ManifestView;
import dev.nodgate.api.Outsider;
import dev.nodgate.api.Page;
import dev.nodgate.api.PlanView;
import dev.nodgate.api.SessionView;
import dev.nodgate.dashboard.backend.ApprovalService;
import dev.nodgate.dashboard.backend.AuditService;
import dev.nodgate.dashboard.pages.Frame;
import dev.nodgate.dashboard.pages.Pages;
import dev.nodgate.events.Status;
import dev.nodgate.kit.http.AgentQuery;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import io.smallrye.common.annotation.Blocking;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.UriInfo;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.microprofile.rest.client.inject.RestClient;
import org.jspecify.annotations.Nullable;

@Path("/")
@Produces(Frame.HTML)
@Blocking
public class WallPages {
    public record Section(String heading, String text) {}

    @CheckedTemplate(basePath = "walls")
    static class Templates {
        static native TemplateInstance settings(List<SwitchRow> rows);

        static native TemplateInstance sessions(
                List<SessionView> sessions, @Nullable List<Outsider> outside, @Nullable String next);

        static native TemplateInstance plans(
                String status, List<String> statuses, List<PlanView> plans, @Nullable String next);

        static native TemplateInstance plan(PlanView plan, List<Section> sections);

        static native TemplateInstance manifests(
                AgentQuery filters, List<String> statuses, List<ManifestView> manifests, @Nullable String next);
    }

    private final ApprovalService approvals;
    private final AuditService audit;

    WallPages(@RestClient ApprovalService approvals, @RestClient AuditService audit) {
        this.approvals = approvals;
        this.audit = audit;
    }

    @GET
    @Path("settings")
    public TemplateInstance settings() {
        return Templates.settings(Lists.transform(approvals.settings().items(), SwitchRow::new));
    }

    @GET
    @Path("sessions")
    public TemplateInstance sessions(@BeanParam AgentQuery filters, UriInfo address) {
        Page<SessionView> page = approvals.sessions(filters);
        return Templates.sessions(page.items(), Pages.unlessDown(audit::outside), Pages.nextPage(address, page.next()));
    }

    @GET
    @Path("plans")
    public TemplateInstance plans(@BeanParam AgentQuery given, UriInfo address) {
        String status = requireNonNullElse(given.status(), Status.PENDING.word());
        Page<PlanView> page = approvals.plans(new AgentQuery(status, given.agent(), given.cursor(), given.limit()));
        List<String> statuses = Stream.of(Status.PENDING, Status.APPROVED, Status.DENIED, Status.EXPIRED)
                .map(Status::word)
                .toList();
        return Templates.plans(status, statuses, page.items(), Pages.nextPage(address, page.next()));
    }

    @GET
    @Path("plans/{id}")
    public TemplateInstance plan(String id) {
        PlanView plan = approvals.plan(id);
        return Templates.plan(
                plan,
                List.of(
                        new Section("What users will see change", plan.visibleChanges()),
                        new Section("What they will not", plan.unchanged()),
                        new Section("Risks and mitigations", plan.risks()),
                        new Section("Verification", plan.verification()),
                        new Section("Size", plan.size())));
    }

    @GET
    @Path("manifests")
    public TemplateInstance manifests(@BeanParam AgentQuery filters, UriInfo address) {
        Page<ManifestView> page = approvals.manifests(filters);
        List<String> statuses = Arrays.stream(ManifestView.State.values())
                .map(ManifestView.State::word)
                .toList();
        return Templates.manifests(filters, statuses, page.items(), Pages.nextPage(address, page.next()));
    }
}
