package dev.nodgate.approval.plans;

import static java.util.Objects.requireNonNullElse;

import dev.nodgate.api.Operator;
import dev.nodgate.api.PlanView;
import dev.nodgate.events.AuthorityEvent;
import dev.nodgate.events.Bounds;
import dev.nodgate.events.Brief;
import dev.nodgate.events.Manifest;
import dev.nodgate.events.Moment;
import dev.nodgate.events.PlanEvent;
import dev.nodgate.events.Status;
import dev.nodgate.events.Step;
import dev.nodgate.policy.effects.PathPattern;
import dev.nodgate.policy.effects.Site;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A plan.
 *
 * <pre>
 * PENDING -> APPROVED | DENIED   by an operator, before the deadline
 * PENDING -> EXPIRED             at the deadline
 * </pre>
 */
record Plan(
        UUID id, String agent, Instant createdAt, Instant expiresAt, Brief brief, PlanEvent.@Nullable Decided ending) {
    private static final String TOKEN = "task-approved";

    static Step<Plan> open(PlanEvent.Submitted submitted, Moment moment) {
        var plan = new Plan(
                submitted.planId(),
                submitted.agent(),
                submitted.at(),
                submitted.expiresAt(),
                submitted.content(),
                null);
        return Step.to(
                plan,
                new PlanEvent.Queued(moment.newId(), moment.now(), plan.id, plan.agent, plan.expiresAt, plan.brief));
    }

    Status status() {
        return ending == null ? Status.PENDING : ending.outcome();
    }

    Bounds bounds() {
        return new Bounds(brief.worktree(), brief.paths(), List.of(TOKEN));
    }

    Step<Plan> expireIfDue(Moment moment) {
        if (ending != null || moment.now().isBefore(expiresAt)) return Step.to(this);
        var reason = new PlanEvent.Reason("Nobody decided in time, so the answer is no.");
        return end(new PlanEvent.Decided(
                moment.newId(), moment.now(), id, agent, Status.EXPIRED, null, null, null, null, reason));
    }

    /** With no manifest, it is a denial. */
    Step<Plan> decide(
            Operator operator, String reason, AuthorityEvent.@Nullable ManifestIssued manifest, Moment moment) {
        return end(new PlanEvent.Decided(
                moment.newId(),
                moment.now(),
                id,
                agent,
                manifest == null ? Status.DENIED : Status.APPROVED,
                operator.name(),
                operator.groups(),
                manifest == null ? null : manifest.manifestId(),
                manifest == null ? null : manifest.authorityVersion(),
                new PlanEvent.Reason(reason)));
    }

    private Step<Plan> end(PlanEvent.Decided decided) {
        if (ending != null) throw new IllegalStateException(id + " is already " + status());
        return Step.to(new Plan(id, agent, createdAt, expiresAt, brief, decided), decided);
    }

    PlanView view(List<Manifest> live) {
        return new PlanView(
                id,
                status(),
                agent,
                brief.worktree(),
                brief.title(),
                brief.paths(),
                brief.visibleChanges(),
                brief.unchanged(),
                brief.risks(),
                brief.verification(),
                brief.size(),
                brief.technicalDetail(),
                createdAt,
                expiresAt,
                ending == null ? overlaps(live) : List.of(),
                ending == null ? null : requireNonNullElse(ending.operator(), "system"),
                ending == null ? null : ending.at(),
                ending == null ? null : ending.content().reason(),
                ending == null ? null : ending.manifestId());
    }

    /** Across worktrees too: two of one repository meet when they are merged. */
    private List<PlanView.Overlap> overlaps(List<Manifest> live) {
        return live.stream()
                .filter(manifest -> !manifest.agent().equals(agent))
                .map(manifest -> new PlanView.Overlap(
                        manifest.id(),
                        manifest.agent(),
                        manifest.bounds().worktree(),
                        manifest.bounds().paths().stream()
                                .filter(theirs -> brief.paths().stream()
                                        .anyMatch(own ->
                                                PathPattern.mayOverlap(Site.join(".", own), Site.join(".", theirs))))
                                .toList()))
                .filter(overlap -> !overlap.paths().isEmpty())
                .toList();
    }
}
