package dev.nodgate.dashboard.walls;

import com.google.common.collect.Lists;
import dev.nodgate.api.ManifestView;
import dev.nodgate.api.Outsider;
import dev.nodgate.api.Page;
import dev.nodgate.api.PlanView;
import dev.nodgate.api.SessionView;
import dev.nodgate.dashboard.backend.ApprovalService;
import dev.nodgate.events.Status;
import dev.nodgate.kit.http.AgentQuery;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The first few rows of each panel, for the overview. */
public record AuthorityPanels(
        Page<PlanView> plans,
        Page<SessionView> sessions,
        Page<ManifestView> manifests,
        List<SwitchRow> switches,
        @Nullable List<Outsider> outside) {
    private static final int ROWS = 4;

    public static AuthorityPanels read(ApprovalService approvals, @Nullable List<Outsider> outside) {
        return new AuthorityPanels(
                approvals.plans(AgentQuery.first(ROWS, Status.PENDING.word())),
                approvals.sessions(AgentQuery.first(ROWS, null)),
                approvals.manifests(AgentQuery.first(ROWS, ManifestView.State.LIVE.word())),
                Lists.transform(approvals.settings().items(), SwitchRow::new),
                outside);
    }
}
