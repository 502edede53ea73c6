package dev.nodgate.dashboard.queue;

import static java.util.stream.Collectors.joining;

import com.google.common.base.CaseFormat;
import dev.nodgate.api.ApprovalView;
import dev.nodgate.api.Vote;
import dev.nodgate.events.Quorum;
import dev.nodgate.events.Status;
import dev.nodgate.events.VisibleText;
import dev.nodgate.events.json.Json;
import dev.nodgate.events.json.Wire;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A request as the page shows it. Every text has its invisible characters made visible. */
public record Card(ApprovalView request) {
    /** The text is null where the agent left the field out. */
    public record Field(String label, @Nullable String text) {}

    public String agent() {
        return VisibleText.of(request.agent());
    }

    public String tool() {
        return VisibleText.of(request.tool());
    }

    public boolean isPending() {
        return request.status() == Status.PENDING;
    }

    public String params() {
        return VisibleText.of(Wire.pretty(request.params()));
    }

    public @Nullable String context() {
        Json context = request.context();
        return context == null ? null : VisibleText.of(Wire.pretty(context));
    }

    /** What the agent says about its own call, which nothing has checked. */
    public List<Field> claims() {
        return List.of(
                field("Reason", request.reason()),
                field("Target", request.target()),
                field("Evidence", request.evidence()),
                field("Preview", request.preview()),
                field("Rollback", request.rollback()));
    }

    public String omitted() {
        return claims().stream()
                .filter(claim -> claim.text() == null)
                .map(claim -> claim.label().toLowerCase(Locale.ROOT))
                .collect(joining(", "));
    }

    public List<Field> details() {
        return List.of(
                field("Action", request.id().toString()),
                field("Hash", request.paramsHash()),
                field("Run", request.run()),
                field("Session", request.session()),
                field("Idempotency key", request.idempotencyKey()));
    }

    public List<String> notices() {
        var notices = new ArrayList<>(request.unevaluated());
        if (!request.masked().isEmpty())
            notices.add("Secrets are masked in: " + String.join(", ", request.masked()) + ".");
        for (Quorum quorum : request.approvers()) {
            notices.add("Needs approval by " + quorum.count() + " from the group " + quorum.group() + ".");
        }
        if (isPending()) request.votes().forEach(vote -> notices.add("Approved so far by " + vote.operator() + "."));
        Vote late = request.tooLate();
        if (late != null) notices.add("The decision by " + late.operator() + " came too late and had no effect.");
        return notices.stream().map(VisibleText::of).toList();
    }

    public String ending() {
        String outcome = CaseFormat.LOWER_CAMEL.to(
                CaseFormat.UPPER_CAMEL, request.status().word());
        boolean byOperator = request.status() == Status.APPROVED || request.status() == Status.DENIED;
        String by = byOperator ? " by " + request.decidedBy() : "";
        return VisibleText.of(outcome + by + ". " + request.decisionReason());
    }

    private static Field field(String label, @Nullable String text) {
        return new Field(label, text == null || text.isEmpty() ? null : VisibleText.of(text));
    }
}
