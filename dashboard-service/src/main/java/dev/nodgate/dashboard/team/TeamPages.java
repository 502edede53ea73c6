package dev.nodgate.dashboard.team;

import static java.util.Objects.requireNonNullElse;

import dev.nodgate.api.GrantView;
import dev.nodgate.api.KeyView;
import dev.nodgate.api.KnownOperator;
import dev.nodgate.api.Page;
import dev.nodgate.api.SharedTokenView;
import dev.nodgate.dashboard.backend.ApprovalService;
import dev.nodgate.dashboard.backend.TeamService;
import dev.nodgate.dashboard.pages.Frame;
import dev.nodgate.dashboard.pages.Pages;
import dev.nodgate.kit.http.AgentQuery;
import dev.nodgate.kit.http.Listing;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import io.smallrye.common.annotation.Blocking;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.UriInfo;
import java.util.List;
import org.eclipse.microprofile.rest.client.inject.RestClient;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/")
@Produces(Frame.HTML)
@Blocking
public class TeamPages {
    @CheckedTemplate(basePath = "team")
    static class Templates {
        static native TemplateInstance keys(
                List<KeyView> keys, SharedTokenView shared, List<KnownOperator> operators, @Nullable String next);

        static native TemplateInstance grants(List<GrantView> grants, @Nullable String next);

        static native TemplateInstance freezes(String agent);
    }

    private final TeamService team;
    private final ApprovalService approvals;

    TeamPages(@RestClient TeamService team, @RestClient ApprovalService approvals) {
        this.team = team;
        this.approvals = approvals;
    }

    @GET
    @Path("keys")
    public TemplateInstance keys(@RestQuery @Nullable String cursor, UriInfo address) {
        Page<KeyView> page = team.keys(cursor, null);
        List<KnownOperator> operators =
                approvals.operators(null, String.valueOf(Listing.MAX_LIMIT)).items();
        return Templates.keys(page.items(), team.sharedToken(), operators, Pages.nextPage(address, page.next()));
    }

    @GET
    @Path("grants")
    public TemplateInstance grants(@BeanParam AgentQuery filters, UriInfo address) {
        Page<GrantView> page = team.grants(filters);
        return Templates.grants(page.items(), Pages.nextPage(address, page.next()));
    }

    @GET
    @Path("freezes")
    public TemplateInstance freezes(@RestQuery @Nullable String agent) {
        return Templates.freezes(requireNonNullElse(agent, ""));
    }
}
