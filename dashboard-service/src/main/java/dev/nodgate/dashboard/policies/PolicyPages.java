package dev.nodgate.dashboard.policies;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import dev.nodgate.api.Page;
import dev.nodgate.api.PolicyList;
import dev.nodgate.api.PolicyView;
import dev.nodgate.api.ShadowCount;
import dev.nodgate.dashboard.backend.ApprovalService;
import dev.nodgate.dashboard.backend.AuditService;
import dev.nodgate.dashboard.pages.Frame;
import dev.nodgate.dashboard.pages.Line;
import dev.nodgate.dashboard.pages.Pages;
import dev.nodgate.events.VisibleText;
import dev.nodgate.events.json.Json;
import dev.nodgate.events.json.Wire;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import io.smallrye.common.annotation.Blocking;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.UriInfo;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.eclipse.microprofile.rest.client.inject.RestClient;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/policies")
@Produces(Frame.HTML)
@Blocking
public class PolicyPages {
    private static final int VERSIONS_SHOWN = 20;
    private static final int CONTEXT_LINES = 2;

    /** A diff's time grows with the square of what changed. */
    private static final int MAX_DIFFED_LINES = 3000;

    private static final String BLANK = "name: my-policy\ndefault: approve\ntools:\n  \"get_*\": auto\n";

    public record Var(String name, String json) {}

    public record Change(PolicyView version, List<Line> diff) {}

    @CheckedTemplate(basePath = "policies")
    static class Templates {
        static native TemplateInstance list(List<PolicyView> policies, @Nullable String next, String blank);

        static native TemplateInstance policy(
                PolicyView policy,
                List<Var> vars,
                List<Change> changes,
                @Nullable List<ShadowCount> shadow,
                @Nullable String next);
    }

    private final ApprovalService approvals;

    private final AuditService audit;

    PolicyPages(@RestClient ApprovalService approvals, @RestClient AuditService audit) {
        this.audit = audit;
        this.approvals = approvals;
    }

    @GET
    public TemplateInstance list(@RestQuery @Nullable String cursor, UriInfo address) {
        PolicyList page = approvals.policies(cursor, null);
        return Templates.list(page.items(), Pages.nextPage(address, page.next()), BLANK);
    }

    @GET
    @Path("/{name}")
    public TemplateInstance policy(String name, @RestQuery @Nullable String cursor, UriInfo address) {
        PolicyView policy = approvals.policy(name);
        var vars = new ArrayList<Var>();
        ((Json.Obj) approvals.policyVars(name))
                .members()
                .forEach((key, value) -> vars.add(new Var(key, new String(Wire.bytes(value), UTF_8))));
        Page<PolicyView> history = approvals.policyVersions(name, cursor, String.valueOf(VERSIONS_SHOWN));
        List<PolicyView> versions = history.items();
        // Where more follow, the last is only what the one before it is compared with.
        int shown = history.next() == null ? versions.size() : versions.size() - 1;
        List<Change> changes = IntStream.range(0, shown)
                .mapToObj(i -> new Change(
                        versions.get(i),
                        diff(
                                i + 1 < versions.size() ? versions.get(i + 1).source() : "",
                                versions.get(i).source())))
                .toList();
        String next = history.next() == null
                ? null
                : String.valueOf(versions.get(shown - 1).authorityVersion());
        return Templates.policy(
                policy,
                vars,
                changes,
                Pages.unlessDown(() -> audit.shadow(name, null).items()),
                Pages.nextPage(address, next));
    }

    private static List<Line> diff(String before, String after) {
        List<String> old = before.lines().toList();
        List<String> changed = after.lines().toList();
        if (old.size() + changed.size() > MAX_DIFFED_LINES)
            return Line.of("Too long to compare here; the operator API has each version.");
        List<String> unified =
                UnifiedDiffUtils.generateUnifiedDiff("", "", old, DiffUtils.diff(old, changed), CONTEXT_LINES);
        // The first two lines would name the files.
        return Line.of(
                unified.isEmpty()
                        ? "No line changed."
                        : VisibleText.of(String.join("\n", unified.subList(2, unified.size()))));
    }
}
