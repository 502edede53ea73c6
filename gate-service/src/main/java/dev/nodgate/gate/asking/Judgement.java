package dev.nodgate.gate.asking;

import com.google.common.base.Ascii;
import com.google.common.collect.Iterables;
import dev.nodgate.events.ActionEvent;
import dev.nodgate.events.Grant;
import dev.nodgate.events.Ids;
import dev.nodgate.events.Ruling;
import dev.nodgate.events.Status;
import dev.nodgate.events.Tier;
import dev.nodgate.gate.actions.Action;
import dev.nodgate.gate.actions.Answer;
import dev.nodgate.gate.actions.Grounding;
import dev.nodgate.gate.actions.Precedents;
import dev.nodgate.kit.Digests;
import dev.nodgate.policy.Charge;
import dev.nodgate.policy.Classification;
import dev.nodgate.policy.Demand;
import dev.nodgate.policy.mask.MaskedCall;
import dev.nodgate.policy.mask.TextMasker;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A classified and masked call, from which its event and its answer are made. */
record Judgement(
        UUID actionId,
        long authorityVersion,
        Ask ask,
        MaskedCall masked,
        Classification classification,
        List<Grant> grants,
        Supplier<String> repeatKey) {
    private static final int MAX_FIELDS_NAMED = 5;

    Judgement overBudget(Charge charge) {
        return new Judgement(
                actionId, authorityVersion, ask, masked, classification.overBudget(charge), grants, repeatKey);
    }

    Status automaticStatus() {
        return classification.tier() == Tier.BLOCK ? Status.BLOCKED : Status.ALLOWED;
    }

    Answer automaticAnswer() {
        return Answer.automatic(actionId, masked.agent(), automaticStatus(), grounding());
    }

    Answer grantedAnswer(Grant grant) {
        return Answer.granted(actionId, masked.agent(), grant, grounding());
    }

    Action action(Status status, Instant expiresAt, Action.@Nullable Decision decision) {
        return new Action(
                actionId,
                owner(),
                masked.agent(),
                masked.tool(),
                ask.call().acceptsEdits(),
                grounding(),
                status,
                expiresAt,
                decision);
    }

    Precedents.Asked asked() {
        return new Precedents.Asked(owner(), repeatKey.get());
    }

    private String owner() {
        return Digests.of(ask.call().agent());
    }

    ActionEvent.Judged automaticEvent(Instant now) {
        return event(automaticStatus(), null, null, now);
    }

    ActionEvent.Judged event(Status outcome, Action.@Nullable Decision denial, @Nullable Grant grant, Instant now) {
        Demand demand = classification.demand();
        Ruling ruling = classification.ruling();
        boolean pending = outcome == Status.PENDING;
        return new ActionEvent.Judged(
                Ids.next(),
                now,
                actionId,
                masked.agent(),
                masked.tool(),
                outcome,
                ruling.tier(),
                ruling.rule(),
                ruling.policies(),
                ruling.shadow(),
                pending ? now.plus(classification.expiry()) : null,
                pending ? demand.approvers() : null,
                (pending && !demand.barred().isEmpty()) ? demand.barred() : null,
                (pending && demand.dashboardOnly()) ? true : null,
                denial == null ? null : denial.about(),
                grant == null ? null : grant.id(),
                grant != null ? grant.issuedBy() : denial == null ? null : denial.by(),
                ask.speaker().keyId(),
                ask.call().sessionId().isPresent() ? true : null,
                masked.content());
    }

    private Grounding grounding() {
        var warnings = new ArrayList<>(classification.unevaluated());
        for (String field : Iterables.limit(ask.ignoredFields(), MAX_FIELDS_NAMED)) {
            warnings.add("The unknown field \"" + Ascii.truncate(TextMasker.mask(field), 64, "…") + "\" was ignored.");
        }
        return new Grounding(
                classification.tier(),
                classification.ruling().rule(),
                masked.content().paramsHash(),
                classification.advice(),
                warnings.isEmpty() ? null : warnings);
    }
}
