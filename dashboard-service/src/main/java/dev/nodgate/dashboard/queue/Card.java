package dev.nodgate.dashboard.queue;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nodgate.api.ApprovalView;
import dev.nodgate.api.Verdict;
import dev.nodgate.api.Vote;
import dev.nodgate.dashboard.pages.Line;
import dev.nodgate.dashboard.pages.Outcome;
import dev.nodgate.dashboard.pages.Pages;
import dev.nodgate.events.Quorum;
import dev.nodgate.events.Status;
import dev.nodgate.events.VisibleText;
import dev.nodgate.events.json.Json;
import dev.nodgate.events.json.Wire;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A request as pages show it. Every text has its invisible characters made visible. */
public record Card(ApprovalView request) {
    private static final int MAX_IN_ROW = 400;

    /** The text is null where the agent left the field out. */
    public record Field(String label, @Nullable String text) {}

    public boolean isPending() {
        return request.status() == Status.PENDING;
    }

    public Outcome outcome() {
        return new Outcome(request.status().word());
    }

    public String params() {
        return VisibleText.of(Wire.pretty(request.params()));
    }

    /** Unlike {@link #params}, it is JSON still. */
    public String paramsToEdit() {
        return VisibleText.escapedInJson(Wire.pretty(request.params()));
    }

    public @Nullable String askedParams() {
        Json asked = request.askedParams();
        return asked == null ? null : VisibleText.of(Wire.pretty(asked));
    }

    public boolean isEditable() {
        return isPending() && request.masked().isEmpty();
    }

    public boolean isGrantable() {
        return isEditable() && request.approvers().isEmpty();
    }

    public @Nullable String context() {
        Json context = request.context();
        return context == null ? null : VisibleText.of(Wire.pretty(context));
    }

    /** The whole payload on one line, or null if it is too long for a row or was edited, where it then cannot be approved. */
    public @Nullable String payloadInRow() {
        Json context = request.context();
        String payload = oneLine(request.params()) + (context == null ? "" : " in " + oneLine(context));
        return payload.length() <= MAX_IN_ROW && request.editedBy() == null ? VisibleText.of(payload) : null;
    }

    public String shortTarget() {
        return Pages.excerpt(request.target());
    }

    public String shortReason() {
        return Pages.excerpt(request.reason());
    }

    public List<Line> preview() {
        String preview = visible(request.preview());
        return preview == null ? List.of() : Line.of(preview);
    }

    public List<Field> facts() {
        return List.of(
                new Field("Tier and rule", request.tier().word() + ", by " + request.rule()),
                new Field("Target", visible(request.target())),
                new Field("Rollback path", visible(request.rollback())),
                new Field("Hash", request.paramsHash()),
                new Field("Idempotency key", visible(request.idempotencyKey())),
                new Field("Run", visible(request.run())),
                new Field("Session", visible(request.session())));
    }

    /** What the agent says about its own call, which nothing has checked. */
    public List<Field> claims() {
        return List.of(
                new Field("Reason", visible(request.reason())), new Field("Evidence", visible(request.evidence())));
    }

    public List<String> notices() {
        var notices = new ArrayList<>(request.unevaluated());
        if (!request.masked().isEmpty())
            notices.add("Secrets are masked in: " + String.join(", ", request.masked()) + ".");
        if (request.editedBy() != null)
            notices.add("Edited by " + request.editedBy()
                    + ". Earlier votes are void, and the agent's preview is of its own parameters.");
        for (Quorum quorum : request.approvers()) {
            long given = request.votes().stream()
                    .filter(vote ->
                            vote.verdict() == Verdict.APPROVE && vote.groups().contains(quorum.group()))
                    .count();
            notices.add("Needs approval by " + quorum.count() + " from the group " + quorum.group() + "; it has "
                    + given + ".");
        }
        if (isPending()) request.votes().forEach(vote -> notices.add("Approved so far by " + vote.operator() + "."));
        if (!request.barred().isEmpty())
            notices.add("Its agent's owner may not approve it: " + String.join(", ", request.barred()) + ".");
        Json suggested = request.suggestedParams();
        if (suggested != null)
            notices.add("The agent cannot run an edit, so it was denied and told to ask with " + oneLine(suggested));
        Vote late = request.tooLate();
        if (late != null) notices.add("The decision by " + late.operator() + " came too late and had no effect.");
        return notices.stream().map(VisibleText::of).toList();
    }

    public String ending() {
        boolean byOperator = request.status() == Status.APPROVED || request.status() == Status.DENIED;
        return VisibleText.of((byOperator ? "by " + request.decidedBy() + ". " : "") + request.decisionReason());
    }

    private static String oneLine(Json json) {
        return new String(Wire.bytes(json), UTF_8);
    }

    private static @Nullable String visible(@Nullable String text) {
        return text == null || text.isBlank() ? null : VisibleText.of(text);
    }
}
