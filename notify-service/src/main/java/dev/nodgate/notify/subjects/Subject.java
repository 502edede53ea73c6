package dev.nodgate.notify.subjects;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.google.common.collect.Maps;
import dev.nodgate.events.ActionEvent;
import dev.nodgate.events.Brief;
import dev.nodgate.events.CallContent;
import dev.nodgate.events.PlanEvent;
import dev.nodgate.events.Status;
import dev.nodgate.events.json.Json;
import dev.nodgate.events.json.Wire;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * What notifications say about a request or a plan. Its texts are as the agent wrote them.
 *
 * @param paramsHash null for a plan
 * @param payload the parameters and context, or a plan's paths; null if no message could hold them whole
 */
public record Subject(
        UUID id,
        String agent,
        String what,
        String rule,
        String grounds,
        @Nullable String paramsHash,
        Instant createdAt,
        Instant expiresAt,
        @Nullable String payload,
        @Nullable String target,
        @Nullable String reason,
        boolean dashboardOnly,
        @Nullable Ending ending) {
    /** Routes know a plan by this, as its tool and its rule. */
    private static final String PLAN = "plan";

    private static final int MAX_KEPT = 4000;

    public record Ending(Status outcome, @Nullable String operator, String reason) {
        public String sentence() {
            return ("It was " + outcome.word() + (operator == null ? "" : " by " + operator) + ". " + reason).strip();
        }
    }

    public static Subject of(ActionEvent.Queued request) {
        CallContent call = request.content();

        return new Subject(
                request.actionId(),
                request.agent(),
                request.tool(),
                request.rule(),
                request.tier().word() + ", by rule " + request.rule(),
                call.paramsHash(),
                request.at(),
                request.expiresAt(),
                whole(payloadOf(call)),
                excerpt(call.target()),
                excerpt(call.reason()),
                Boolean.TRUE.equals(request.dashboardOnly()),
                null);
    }

    static Subject of(PlanEvent.Queued plan) {
        Brief brief = plan.content();
        return new Subject(
                plan.planId(),
                plan.agent(),
                brief.title(),
                PLAN,
                "a plan",
                null,
                plan.at(),
                plan.expiresAt(),
                whole("Paths: " + String.join(", ", brief.paths())),
                brief.worktree(),
                excerpt(brief.visibleChanges()),
                true,
                null);
    }

    /** It loses its buttons, so that nobody approves parameters that changed as they were reading. */
    Subject edited(ActionEvent.Edited edit) {
        String shown = whole("As edited by " + edit.operator() + ":\n" + payloadOf(edit.content()));
        return new Subject(
                id,
                agent,
                what,
                rule,
                grounds,
                edit.content().paramsHash(),
                createdAt,
                expiresAt,
                shown,
                target,
                reason,
                true,
                ending);
    }

    private static String payloadOf(CallContent call) {
        return Wire.pretty(amountFirst(call.params()))
                + (call.context() == null ? "" : "\nContext: " + Wire.pretty(call.context()));
    }

    Subject votedBy(String operator) {
        return new Subject(
                id,
                agent,
                what,
                rule,
                grounds + "; approved so far by " + operator,
                paramsHash,
                createdAt,
                expiresAt,
                payload,
                target,
                reason,
                dashboardOnly,
                ending);
    }

    Subject ended(Ending how) {
        return new Subject(
                id,
                agent,
                what,
                rule,
                grounds,
                paramsHash,
                createdAt,
                expiresAt,
                payload,
                target,
                reason,
                dashboardOnly,
                how);
    }

    @JsonIgnore
    public boolean isPlan() {
        return paramsHash == null;
    }

    public String noun() {
        return isPlan() ? PLAN : "request";
    }

    public String tool() {
        return isPlan() ? PLAN : what;
    }

    public URI reviewPage(URI dashboard) {
        return dashboard.resolve((isPlan() ? "/plans/" : "/approvals/") + id);
    }

    public boolean isOver(Instant now) {
        return ending != null || !now.isBefore(expiresAt);
    }

    /** When a quarter of its time is left. */
    public Instant remindAt() {
        return expiresAt.minus(Duration.between(createdAt, expiresAt).dividedBy(4));
    }

    private static @Nullable String whole(String text) {
        return text.length() <= MAX_KEPT ? text : null;
    }

    /** Longer than any message shows, so that the cut is always marked there. */
    private static @Nullable String excerpt(@Nullable String text) {
        if (text == null || text.isBlank()) return null;
        return text.length() <= MAX_KEPT ? text : text.substring(0, text.offsetByCodePoints(MAX_KEPT, -1));
    }

    /** The amount is what an approver looks for first. */
    private static Json amountFirst(Json params) {
        if (!(params instanceof Json.Obj object)) return params;
        var ordered = new LinkedHashMap<>(Maps.filterKeys(
                object.members(), key -> key.toLowerCase(Locale.ROOT).contains("amount")));
        ordered.putAll(object.members());
        return new Json.Obj(ordered);
    }
}
