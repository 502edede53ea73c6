package dev.nodgate.approval.requests;

import static java.util.Objects.requireNonNullElse;

import dev.nodgate.api.ApprovalView;
import dev.nodgate.events.CallContent;
import java.util.List;

/** A request as operators see it. */
final class RequestView {
    private RequestView() {}

    static ApprovalView of(Request request, CallContent content) {
        Terms terms = request.terms();
        Request.Ending ending = request.ending();
        Terms.Edit edit = terms.edit();
        return new ApprovalView(
                request.id(),
                request.status(),
                request.agent(),
                request.tool(),
                request.tier(),
                terms.rule(),
                request.createdAt(),
                request.expiresAt(),
                edit == null ? content.params() : edit.params(),
                terms.paramsHash(),
                edit == null ? null : edit.operator(),
                edit == null ? null : content.params(),
                content.context(),
                content.run(),
                content.session(),
                content.idempotencyKey(),
                content.target(),
                content.preview(),
                content.reason(),
                content.evidence(),
                content.rollback(),
                content.acceptsEdits(),
                requireNonNullElse(content.masked(), List.of()),
                requireNonNullElse(content.unevaluated(), List.of()),
                terms.demand().approvers(),
                terms.demand().barred(),
                request.votes(),
                ending == null ? null : requireNonNullElse(ending.operator(), "system"),
                ending == null ? null : ending.at(),
                ending == null ? null : ending.reason(),
                ending == null ? null : ending.suggested(),
                request.tooLate());
    }
}
